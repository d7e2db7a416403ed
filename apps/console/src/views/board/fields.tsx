// The fields that a new card and an edit share, and how a form's text becomes values.
import { Group, NativeSelect, Textarea, TextInput } from "@mantine/core";
import type { CardSummary } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useAgentIds } from "../../gateway/index.ts";

export interface Basics {
  title: string;
  body: string;
  assignee: string | null;
  priority: number;
  scheduledAt: number | null;
}

export function textOf(form: FormData, name: string): string | undefined {
  const value = form.get(name);
  return (typeof value === "string" && value.trim()) || undefined;
}

export function numberOf(form: FormData, name: string): number | undefined {
  const text = textOf(form, name);
  return text === undefined ? undefined : Number(text);
}

export function basicsOf(form: FormData): Basics {
  const start = textOf(form, "scheduledAt");
  return {
    title: textOf(form, "title") ?? "",
    body: textOf(form, "body") ?? "",
    assignee: textOf(form, "assignee") ?? null,
    priority: numberOf(form, "priority") ?? 0,
    scheduledAt: start ? new Date(start).getTime() : null,
  };
}

function asLocalInput(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function BasicFields({ card }: { card: Partial<CardSummary & { body: string }> }): ReactNode {
  const agents = new Set([...useAgentIds(), ...(card.assignee ? [card.assignee] : [])]);
  return (
    <>
      <TextInput name="title" label="Title" required maxLength={300} defaultValue={card.title} data-autofocus />
      <Textarea
        name="body"
        label="Body"
        rows={5}
        resize="vertical"
        defaultValue={card.body}
        placeholder="What the worker needs to know"
      />
      <Group gap="sm">
        <NativeSelect
          name="assignee"
          flex="1 1 160px"
          label="Assignee"
          defaultValue={card.assignee ?? ""}
          data={[{ value: "", label: "Nobody yet" }, ...agents]}
        />
        <TextInput
          name="priority"
          w={100}
          label="Priority"
          type="number"
          min={-1000}
          max={1000}
          defaultValue={card.priority ?? 0}
        />
        <TextInput
          name="scheduledAt"
          flex="1 1 220px"
          label="Not before"
          type="datetime-local"
          defaultValue={card.scheduledAt ? asLocalInput(card.scheduledAt) : ""}
        />
      </Group>
    </>
  );
}

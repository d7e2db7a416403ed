import { Group, NativeSelect, SegmentedControl, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import type { MethodInput, When } from "@switchyard/protocol";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { useChange, useStatus } from "../../gateway/index.ts";
import { ChangeButton } from "../../ui/index.ts";

const KINDS: { value: When["kind"]; label: string }[] = [
  { value: "cron", label: "By the calendar" },
  { value: "every", label: "At an interval" },
  { value: "at", label: "Once" },
];
const UNITS = [
  { value: "60000", label: "minutes" },
  { value: "3600000", label: "hours" },
  { value: "86400000", label: "days" },
];
const TARGETS = [
  { value: "isolated", label: "A fresh session" },
  { value: "session", label: "The chat's session" },
  { value: "card", label: "A card on the board" },
];

export function ScheduleForm({ onDone }: { onDone: () => void }): ReactNode {
  const { agents = [], channels = [] } = useStatus().data ?? {};
  const [kind, setKind] = useState<When["kind"]>("cron");
  const [account, setAccount] = useState("");
  const add = useChange("cron.add", { done: "It is scheduled.", onSuccess: onDone });
  const accounts = channels.map(({ channel, accountId }) => `${channel}/${accountId}`);
  // The first is chosen until another is, also when the list arrives after the form has opened.
  const agentIds = agents.toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault)).map(({ id }) => id);

  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    add.mutate(draftOf(kind, new FormData(event.currentTarget)));
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea name="prompt" label="What to do" required rows={3} maxLength={8000} data-autofocus />
        <TextInput name="name" label="Name" placeholder="The start of what to do" maxLength={100} />
        <SegmentedControl aria-label="When" data={KINDS} value={kind} onChange={setKind} />
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <WhenFields key={kind} kind={kind} />
          <NativeSelect name="agent" label="Agent" data={agentIds} />
          <NativeSelect name="target" label="Runs in" data={TARGETS} />
          <NativeSelect
            name="account"
            label="Results go to"
            data={[{ value: "", label: "Its history only" }, ...accounts]}
            value={account}
            onChange={({ target }) => setAccount(target.value)}
          />
          {account && <TextInput name="chat" label="Chat id" placeholder="Or user: and a person's id" required />}
        </SimpleGrid>
        <Group justify="flex-end">
          <ChangeButton type="submit" loading={add.isPending}>
            Schedule
          </ChangeButton>
        </Group>
      </Stack>
    </form>
  );
}

function WhenFields({ kind }: { kind: When["kind"] }): ReactNode {
  if (kind === "every") {
    return (
      <>
        <TextInput name="amount" label="Every" type="number" min={1} defaultValue={30} required />
        <NativeSelect name="unit" label="Unit" data={UNITS} />
      </>
    );
  }
  return (
    <>
      {kind === "cron" ? (
        <TextInput name="expr" label="Cron expression" placeholder="0 8 * * 1-5" required />
      ) : (
        <TextInput name="at" label="Time" type="datetime-local" required />
      )}
      <TextInput name="tz" label="Time zone" defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone} />
    </>
  );
}

function draftOf(kind: When["kind"], form: FormData): MethodInput<"cron.add"> {
  const field = (name: string): string => (form.get(name) as string | null)?.trim() ?? "";
  const tz = field("tz") || undefined;
  const whens: Record<When["kind"], When> = {
    at: { kind: "at", at: field("at"), tz },
    every: { kind: "every", everyMs: Number(field("amount")) * Number(field("unit")) },
    cron: { kind: "cron", expr: field("expr"), tz },
  };
  const [channel, accountId] = field("account").split("/");
  return {
    name: field("name") || undefined,
    prompt: field("prompt"),
    when: whens[kind],
    agentId: field("agent"),
    target: { kind: field("target") as "isolated" | "session" | "card" },
    chat: channel && accountId ? { channel, accountId, chatId: field("chat") } : undefined,
  };
}

import { Button, Checkbox, Group, Modal, NativeSelect, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { CardWorkspace, MethodInput } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { useChange } from "../../gateway/index.ts";
import classes from "./drawer.module.css";
import { BasicFields, basicsOf, numberOf, textOf } from "./fields.tsx";
import type { Filter } from "./use-cards.ts";
import { useReturnFocus } from "./use-return-focus.ts";

const WORKSPACES = [
  { value: "scratch", label: "Scratch folder" },
  { value: "dir", label: "A folder that is kept" },
  { value: "worktree", label: "Git worktree" },
];

function draftOf(form: FormData, kind: CardWorkspace["kind"]): MethodInput<"board.create"> {
  const { assignee, scheduledAt, ...basics } = basicsOf(form);
  return {
    ...basics,
    assignee: assignee ?? undefined,
    scheduledAt: scheduledAt ?? undefined,
    parents: textOf(form, "parents")?.match(/\d+/g)?.map(Number),
    triage: form.has("triage"),
    board: textOf(form, "board"),
    tenant: textOf(form, "tenant"),
    workspace: { kind, path: textOf(form, "path") },
    skills: textOf(form, "skills")?.match(/[^\s,]+/g) ?? [],
    maxRetries: numberOf(form, "maxRetries"),
    maxRuntimeSeconds: numberOf(form, "maxRuntimeSeconds"),
    idempotencyKey: textOf(form, "idempotencyKey"),
  };
}

export function NewCard({ filter, onClose }: { filter: Filter; onClose: () => void }): ReactNode {
  useReturnFocus();
  const [kind, setKind] = useState<CardWorkspace["kind"]>("scratch");
  const create = useChange("board.create", {
    onSuccess({ id, board, isNew }) {
      notifications.show({
        message: isNew ? `Made card ${id} on the board ${board}.` : `Card ${id} already has that key.`,
      });
      onClose();
    },
  });
  return (
    <Modal opened onClose={onClose} closeOnClickOutside={false} size="lg" title={<b>New card</b>}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate(draftOf(new FormData(event.currentTarget), kind));
        }}
      >
        <Stack gap="sm">
          <BasicFields card={{ assignee: filter.assignee }} />
          <TextInput
            name="parents"
            label="Waits for"
            placeholder="12, 15"
            pattern="[#\d,\s]*"
            title="Card numbers, with commas between them"
          />
          <Checkbox name="triage" label="A rough idea: keep it in triage, to be specified or decomposed" />
          <details className={classes.more}>
            <summary>Board, workspace and limits</summary>
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm" mt="sm">
              <TextInput name="board" label="Board" defaultValue={filter.board} />
              <TextInput name="tenant" label="Tenant" defaultValue={filter.tenant} />
              <NativeSelect
                label="Workspace"
                data={WORKSPACES}
                value={kind}
                onChange={(event) => setKind(event.currentTarget.value as CardWorkspace["kind"])}
              />
              <TextInput
                name="path"
                label="Path"
                placeholder="Inside the assignee's workspace"
                disabled={kind === "scratch"}
              />
              <TextInput name="maxRetries" label="Retries" type="number" min={0} max={20} />
              <TextInput name="maxRuntimeSeconds" label="Time limit, in seconds" type="number" min={1} />
              <TextInput name="skills" label="Skills" placeholder="With commas between them" />
              <TextInput name="idempotencyKey" label="Idempotency key" />
            </SimpleGrid>
          </details>
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={create.isPending}>
              Create
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

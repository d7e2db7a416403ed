import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { Diff } from "./diff.tsx";
import { mergeEdits } from "./merge.ts";
import type { Draft } from "./use-draft.ts";

/** The ways on, once someone else has saved the file that is being edited. None of them saves anything. */
export function Conflict({ draft }: { draft: Draft }): ReactNode {
  const { base, text, saved } = draft;
  const merged = useMemo(() => mergeEdits(base.text, text, saved.text), [base.text, text, saved.text]);
  return (
    <Alert color="yellow" title="Someone else saved this file while you were editing">
      <Stack gap="sm">
        <Text size="sm">
          Your edit is still in the editor.{" "}
          {merged === undefined
            ? "You both changed the same lines, so copy what you need from their change before you keep yours:"
            : "They changed other lines than you did, so both changes can be kept:"}
        </Text>
        <Diff label="Their change" before={base.text} after={saved.text} />
        <Group gap="xs">
          {merged !== undefined && (
            <Button size="xs" onClick={() => draft.rebase(merged)}>
              Keep both
            </Button>
          )}
          <Button size="xs" variant="default" onClick={() => draft.rebase(text)}>
            Keep only mine
          </Button>
          <Button size="xs" variant="default" onClick={draft.discard}>
            Keep only theirs
          </Button>
        </Group>
      </Stack>
    </Alert>
  );
}

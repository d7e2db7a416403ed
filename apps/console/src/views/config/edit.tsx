import { Button, Grid, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import type { Diagnostic, MethodResult } from "@switchyard/protocol";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { CodeEditor, type CodeEditorHandle } from "../../editor/code-editor.tsx";
import { Conflict } from "../../editor/conflict.tsx";
import { useDraft } from "../../editor/use-draft.ts";
import { useCanChange, useChange, useMethod } from "../../gateway/index.ts";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { baseName, ChangeButton, Lamp, Loaded, Panel } from "../../ui/index.ts";
import { Review } from "./review.tsx";

const TYPING_PAUSE_MS = 300;

export function Edit({ file }: { file: MethodResult<"config.get"> }): ReactNode {
  const fileName = baseName(file.status.file);
  const canChange = useCanChange();
  const editor = useRef<CodeEditorHandle>(null);
  const draft = useDraft("config", file);
  const [isReviewing, setReviewing] = useState(false);
  if (isReviewing && draft.isOvertaken) setReviewing(false);

  const [typed] = useDebouncedValue(draft.text, TYPING_PAUSE_MS);
  const check = useMethod(
    "config.validate",
    { text: typed },
    { enabled: canChange, keepPrevious: true, refreshOn: ["config.changed"] },
  );
  const notes = useMemo(
    () =>
      check.data?.diagnostics
        .filter((diagnostic) => baseName(diagnostic.file) === fileName)
        .map(({ line, severity, message, remedy }) => ({ line, severity, message: `${message} ${remedy}` })),
    [check.data, fileName],
  );
  const apply = useChange("config.apply", {
    onSuccess({ applied, version }, { text }) {
      if (!applied) return;
      draft.settle({ text, version });
      setReviewing(false);
      notifications.show({ message: "The configuration was applied" });
    },
  });

  const isKnownBad = typed === draft.text && !check.isPlaceholderData && check.data?.valid === false;
  const canReview = draft.isChanged && !draft.isOvertaken && !isKnownBad;
  function review(): void {
    apply.reset();
    setReviewing(canReview);
  }
  function problemsOf({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
    if (diagnostics.length > 0) {
      return (
        <Diagnostics
          diagnostics={diagnostics}
          open={{ fileName, goToLine: (line) => editor.current?.goToLine(line) }}
        />
      );
    }
    return (
      <Group gap="xs" wrap="nowrap">
        <Lamp tone="good" />
        <Text size="sm">{canChange ? "None. The text is checked as you type." : "None."}</Text>
      </Group>
    );
  }
  const actions = (
    <Group gap="xs">
      {draft.isChanged && (
        <Button size="xs" variant="default" onClick={draft.discard}>
          Discard
        </Button>
      )}
      <ChangeButton size="xs" disabled={!canReview} onClick={review}>
        Review changes
      </ChangeButton>
    </Group>
  );

  return (
    <Stack>
      {draft.isOvertaken && <Conflict draft={draft} />}
      <Grid>
        <Grid.Col span={{ base: 12, lg: 8.5 }}>
          <Panel flush title={fileName} action={actions}>
            <CodeEditor
              ref={editor}
              fileName={fileName}
              value={draft.text}
              isReadOnly={!canChange}
              notes={notes}
              onChange={draft.change}
              onSave={review}
            />
          </Panel>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 3.5 }} aria-live="polite">
          <Panel title="Problems">
            {canChange ? <Loaded query={check}>{problemsOf}</Loaded> : problemsOf(file.status)}
          </Panel>
        </Grid.Col>
      </Grid>
      {isReviewing && (
        <Review
          title="Apply these changes?"
          action="Apply"
          before={draft.saved.text}
          after={draft.text}
          change={apply}
          onConfirm={() => apply.mutate({ text: draft.textToSave, baseVersion: draft.base.version })}
          onClose={() => setReviewing(false)}
        />
      )}
    </Stack>
  );
}

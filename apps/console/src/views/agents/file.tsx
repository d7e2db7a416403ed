import { Button, Group, Stack } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import type { MethodResult } from "@switchyard/protocol";
import { FileQuestion } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { CodeEditor } from "../../editor/code-editor.tsx";
import { Conflict } from "../../editor/conflict.tsx";
import { useDraft } from "../../editor/use-draft.ts";
import { useCanChange, useChange, useMethod } from "../../gateway/index.ts";
import { contentOf } from "../../ui/download.ts";
import { DownloadButton } from "../../ui/download-button.tsx";
import { baseName, ChangeButton, EmptyState, Loaded, Panel } from "../../ui/index.ts";
import classes from "./agents.module.css";

type WorkspaceFile = MethodResult<"files.get">;

/** SVG is not among them: opened in a tab of its own, it would be a page with the console's origin. */
const PICTURE_TYPES = /^image\/(png|jpeg|gif|webp|avif|bmp)$/;

interface OpenFileProps {
  agentId: string;
  path: string;
  /** From the folder's listing, which is cheaper to watch than the file. */
  changedAt: number | undefined;
}

export default function OpenFile({ agentId, path, changedAt }: OpenFileProps): ReactNode {
  const query = useMethod("files.get", { agentId, path });
  useDidUpdate(() => void query.refetch(), [changedAt]);
  return (
    <Loaded query={query}>
      {(file) =>
        file.text === undefined ? (
          <BinaryFile file={file} />
        ) : (
          <TextFile agentId={agentId} file={{ ...file, text: file.text }} />
        )
      }
    </Loaded>
  );
}

function TextFile({ agentId, file }: { agentId: string; file: WorkspaceFile & { text: string } }): ReactNode {
  const canChange = useCanChange();
  const draft = useDraft(`${agentId}/${file.path}`, file);
  const write = useChange("files.set", {
    done: "The file was saved",
    onSuccess: ({ version }, { text }) => draft.settle({ text, version }),
  });
  const canSave = draft.isChanged && !draft.isOvertaken && !write.isPending;
  function save(): void {
    if (canSave) write.mutate({ agentId, path: file.path, text: draft.textToSave, baseVersion: draft.base.version });
  }
  const actions = (
    <Group gap="xs">
      <DownloadFile file={file} />
      {draft.isChanged && (
        <Button size="xs" variant="default" onClick={draft.discard}>
          Discard
        </Button>
      )}
      <ChangeButton size="xs" disabled={!canSave} loading={write.isPending} onClick={save}>
        Save
      </ChangeButton>
    </Group>
  );
  return (
    <Stack>
      {draft.isOvertaken && <Conflict draft={draft} />}
      <Panel flush title={file.path} action={actions} className={classes.file}>
        <CodeEditor
          fileName={file.path}
          value={draft.text}
          isReadOnly={!canChange}
          onChange={draft.change}
          onSave={save}
        />
      </Panel>
    </Stack>
  );
}

function BinaryFile({ file }: { file: WorkspaceFile }): ReactNode {
  return (
    <Panel flush title={file.path} action={<DownloadFile file={file} />} className={classes.file}>
      {PICTURE_TYPES.test(file.mediaType) ? (
        <Picture file={file} />
      ) : (
        <EmptyState icon={FileQuestion} title="This file cannot be shown here">
          It is neither text nor a picture. Download it to open it.
        </EmptyState>
      )}
    </Panel>
  );
}

function Picture({ file }: { file: WorkspaceFile }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([contentOf(file)], { type: file.mediaType }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return url && <img src={url} alt={file.path} className={classes.image} />;
}

function DownloadFile({ file }: { file: WorkspaceFile }): ReactNode {
  return (
    <DownloadButton fileName={baseName(file.path)} read={async () => [contentOf(file)]}>
      Download
    </DownloadButton>
  );
}

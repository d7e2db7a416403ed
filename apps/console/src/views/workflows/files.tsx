import { Button, Code, Modal, Text } from "@mantine/core";
import type { WorkflowFile } from "@switchyard/protocol";
import { FileCode, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMethod } from "../../gateway/index.ts";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { baseName, ChangeButton, EmptyState, Loaded, Panel } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { StartForm } from "./start-form.tsx";

export function Files(): ReactNode {
  const [starting, setStarting] = useState<WorkflowFile>();
  const files = useMethod("workflows.files", {}, { refreshOn: ["config.changed"] });
  const empty = (
    <EmptyState icon={FileCode} title="There are no workflow files">
      Save one as <Code>workflows/NAME.yaml</Code> in the gateway's home. It needs no restart.
    </EmptyState>
  );
  const reread = (
    <Button size="xs" variant="subtle" onClick={() => void files.refetch()}>
      Read again
    </Button>
  );
  return (
    <Panel title="Files" action={reread} flush>
      <Loaded query={files} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((file, index) => (
              <FileRow key={index} file={file} onStart={() => setStarting(file)} />
            ))}
          </Rows>
        )}
      </Loaded>
      {starting && (
        <Modal opened onClose={() => setStarting(undefined)} title={<b>Start {starting.name}</b>} size="lg">
          <StartForm file={starting} />
        </Modal>
      )}
    </Panel>
  );
}

function FileRow({ file, onStart }: { file: WorkflowFile; onStart: () => void }): ReactNode {
  const { name, description, isBuiltIn, problems } = file;
  const start = (
    <ChangeButton
      size="xs"
      variant="default"
      leftSection={<Play size={14} />}
      disabled={problems.length > 0}
      onClick={onStart}
    >
      Start
    </ChangeButton>
  );
  return (
    <Row aside={start}>
      <Text size="sm" fw={600}>
        {name}{" "}
        <Text span size="xs" c="dimmed" title={file.file}>
          {isBuiltIn ? "built in" : baseName(file.file)}
        </Text>
      </Text>
      {description && <Text size="sm">{description}</Text>}
      {problems.length > 0 && <Diagnostics diagnostics={problems} />}
    </Row>
  );
}

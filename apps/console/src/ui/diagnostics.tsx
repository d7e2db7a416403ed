import { Anchor, Code, Group, Stack, Text } from "@mantine/core";
import type { Diagnostic } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { baseName } from "./format.ts";
import { Lamp } from "./status.tsx";

interface DiagnosticsProps {
  diagnostics: Diagnostic[];
  /** The file that is open in an editor, whose lines can be jumped to. */
  open?: { fileName: string; goToLine: (line: number) => void };
}

const MAX_SHOWN = 50;

/** What is wrong with a configuration, errors first. */
export function Diagnostics({ diagnostics, open }: DiagnosticsProps): ReactNode {
  const shown = diagnostics.toSorted((one, other) => one.severity.localeCompare(other.severity)).slice(0, MAX_SHOWN);
  return (
    <Stack gap="sm" style={{ overflowWrap: "anywhere" }}>
      {shown.map(({ severity, file, line, key, message, remedy }, index) => (
        <div key={index}>
          <Group gap="xs" mb={2}>
            <Lamp tone={severity === "error" ? "bad" : "warn"} label={severity} />
            {baseName(file) === open?.fileName ? (
              <Anchor component="button" size="xs" fw={600} onClick={() => open.goToLine(line)}>
                Line {line}
              </Anchor>
            ) : (
              <Text size="xs" fw={600} title={file}>
                {baseName(file)}:{line}
              </Text>
            )}
            {key && <Code>{key}</Code>}
          </Group>
          <Text size="sm">{message}</Text>
          <Text size="sm" c="dimmed">
            {remedy}
          </Text>
        </div>
      ))}
      {diagnostics.length > MAX_SHOWN && <Text size="sm">And {diagnostics.length - MAX_SHOWN} more.</Text>}
    </Stack>
  );
}

import { Badge, Code, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { baseName, Loaded, Panel } from "../../ui/index.ts";

type Specialist = MethodResult<"specialists.list">["specialists"][number];

export function Specialists({ agentId }: { agentId: string }): ReactNode {
  // No event tells of a change that is made on disk.
  const query = useMethod("specialists.list", { agentId }, { refreshOn: ["config.changed"], everyMs: 5000 });
  return (
    <Panel title="Specialists">
      <Loaded query={query}>
        {({ specialists, problems }) => (
          <Stack>
            {problems.length > 0 && <Diagnostics diagnostics={problems} />}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {specialists.map((specialist) => (
                <Entry key={specialist.name} specialist={specialist} />
              ))}
            </SimpleGrid>
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Entry({ specialist }: { specialist: Specialist }): ReactNode {
  const { name, description, file, isReadOnly, model, tools, deniedTools } = specialist;
  return (
    <Stack gap={2} style={{ overflowWrap: "anywhere" }}>
      <Group gap="xs">
        <Text fw={600} size="sm">
          {name}
        </Text>
        {isReadOnly && <Badge>Read-only</Badge>}
        {model && <Code>{model}</Code>}
      </Group>
      <Text size="sm" lineClamp={3}>
        {description}
      </Text>
      <Text size="xs" c="dimmed" title={file}>
        {file ? baseName(file) : "Built in"}
        {tools && ` · ${tools.join(", ") || "no tools"}`}
        {deniedTools.length > 0 && ` · never ${deniedTools.join(", ")}`}
      </Text>
    </Stack>
  );
}

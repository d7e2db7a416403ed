import { Button, Group, Stack, Tabs } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useMethod, useStatus } from "../../gateway/index.ts";
import { Lamp, Loaded, PageHeader } from "../../ui/index.ts";
import { ChannelStep } from "./channel-step.tsx";
import { isOnDemo, ModelStep } from "./model-step.tsx";
import { PairingStep } from "./pairing-step.tsx";

export default function SetupPage(): ReactNode {
  return (
    <Stack maw={720} gap={0}>
      <PageHeader title="Setup" description="Three steps to an agent that answers you in chat. None needs a restart." />
      <Loaded query={useStatus()}>{(status) => <Guide status={status} />}</Loaded>
    </Stack>
  );
}

function Guide({ status }: { status: MethodResult<"status"> }): ReactNode {
  const navigate = useNavigate();
  const rest = useParams()["*"];
  const approved = useMethod("pairing.approved", {}, { refreshOn: ["pairing.approved", "pairing.revoked"] }).data;
  const paired = approved?.find((person) => person.isOwner) ?? approved?.[0];
  const steps = [
    {
      id: "model",
      title: "Model",
      isDone: !isOnDemo(status) && status.troubledModels.length === 0,
      content: <ModelStep status={status} />,
    },
    {
      id: "channel",
      title: "Channel",
      isDone: status.channels.some(({ state }) => state === "receiving"),
      content: <ChannelStep accounts={status.channels} />,
    },
    {
      id: "pairing",
      title: "Pairing",
      isDone: paired !== undefined,
      content: <PairingStep accounts={status.channels} paired={paired} />,
    },
  ];
  const position = Math.max(
    0,
    steps.findIndex(({ id }) => id === rest),
  );
  const next = steps[position + 1];

  return (
    <Tabs
      keepMounted={false}
      styles={{ tab: { justifyContent: "center" }, tabLabel: { flex: "none" } }}
      value={steps[position]?.id}
      onChange={(id) => void navigate(`/setup/${id}`)}
    >
      <Tabs.List grow mb="md">
        {steps.map(({ id, title, isDone }, index) => (
          <Tabs.Tab
            key={id}
            value={id}
            px="xs"
            leftSection={<Lamp tone={isDone ? "good" : "idle"} label={isDone ? "Done" : "To do"} />}
          >
            {index + 1}. {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {steps.map(({ id, content, isDone }) => (
        <Tabs.Panel key={id} value={id}>
          <Stack>
            {content}
            <Group justify="flex-end">
              <Button
                component={Link}
                to={next ? `/setup/${next.id}` : "/"}
                variant={isDone ? "filled" : "default"}
                rightSection={<ArrowRight size={16} />}
              >
                {next ? `Next: ${next.title}` : "Go to the overview"}
              </Button>
            </Group>
          </Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

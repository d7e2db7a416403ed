import { Alert, Code, Group, Loader, Stack, Text } from "@mantine/core";
import { clip, type MethodResult } from "@switchyard/protocol";
import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type EventOf, useChange, useEvent, useMethod } from "../../gateway/index.ts";
import { ChangeButton, Loaded, Panel, useParam } from "../../ui/index.ts";
import { PROVIDERS } from "./choices.tsx";
import { Chooser, SecretForm } from "./secret-form.tsx";
import { whyKeyIsUnused } from "./unused.ts";

type Status = MethodResult<"status">;
type Failure = EventOf<"model.failed">["payload"];

const QUESTION = "This is a test of the connection. Greet me in one short sentence, and use no tools.";

function defaultAgent({ agents }: Status): { id: string; model: string } {
  return agents.find((agent) => agent.isDefault) ?? { id: "main", model: "" };
}

export function isOnDemo(status: Status): boolean {
  return defaultAgent(status).model.startsWith("demo/");
}

export function ModelStep({ status }: { status: Status }): ReactNode {
  const agent = defaultAgent(status);
  const [param, choose] = useParam("provider");
  const provider = PROVIDERS.find(({ id }) => id === (param || agent.model.split("/")[0])) ?? PROVIDERS[0];
  const send = useChange("chat.send");
  // Heard from the start, because a refusal can come before the run's id does.
  const [failures, setFailures] = useState<Failure[]>([]);
  useEvent(["model.failed"], ({ payload }) => {
    if (payload.sessionKey.includes("setup-")) setFailures((earlier) => [...earlier, payload]);
  });
  const test = (): void => send.mutate({ session: `setup-${Date.now()}`, text: QUESTION });
  const runId = send.data?.runId;

  const action = (
    <ChangeButton size="xs" variant="default" loading={send.isPending} onClick={test}>
      Send a test message
    </ChangeButton>
  );
  return (
    <>
      <Panel title="Connect a model">
        <Stack>
          <Chooser label="Provider" choices={PROVIDERS} chosen={provider} onChoose={choose} />
          <SecretForm
            key={provider.id}
            choice={provider}
            action="Save and test"
            whyUnused={(config, now) => whyKeyIsUnused(config, provider, defaultAgent(now))}
            onInUse={test}
          />
          <Text size="xs" c="dimmed">
            A local server or another provider goes in the configuration, under models.providers.
          </Text>
        </Stack>
      </Panel>
      <Panel title="Test" action={action}>
        <Stack gap="sm">
          <Text size="sm">
            The agent {agent.id} answers with <Code>{agent.model}</Code>
            {isOnDemo(status) ? ", which is a script and not a model." : "."}
          </Text>
          {runId && <Trial runId={runId} failures={failures.filter((failure) => failure.runId === runId)} />}
        </Stack>
      </Panel>
    </>
  );
}

function Trial({ runId, failures }: { runId: string; failures: Failure[] }): ReactNode {
  const query = useMethod("runs.get", { id: runId }, { refreshOn: ["run.ended"] });
  const trouble = [...new Set(failures.map(({ model, message }) => `${model} failed: ${message}`))].join(" ");
  return (
    <Loaded query={query}>
      {({ run }) => {
        if (run.endedAt === null) {
          return (
            <Group gap="xs" wrap="nowrap" role="status">
              <Loader size="xs" />
              <Text size="sm">Waiting for the answer. {trouble}</Text>
            </Group>
          );
        }
        if (run.status !== "succeeded") {
          return (
            <Alert color="red" icon={<TriangleAlert size={18} />} title="The test failed">
              {trouble || run.error}
            </Alert>
          );
        }
        return (
          <Alert
            color={trouble ? "yellow" : "green"}
            icon={trouble ? <TriangleAlert size={18} /> : <CircleCheck size={18} />}
            title={trouble ? "It answered, but only on another try or through a fallback" : "It answered"}
          >
            “{clip(run.result ?? "", 400)}” {trouble}
          </Alert>
        );
      }}
    </Loaded>
  );
}

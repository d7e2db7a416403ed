import { Anchor, Group, Modal, NativeSelect, Stack, Text, Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { GoalPhase } from "@switchyard/protocol";
import { Target } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Link, useNavigate } from "react-router";
import { useAgentIds, useChange, usePaged } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Loaded, LoadMore, Panel, RelativeTime, StatusBadge } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

export const PHASE_NAMES: Record<GoalPhase, string> = {
  planning: "making a plan",
  review: "its plan waits for a person",
  executing: "carrying out its plan",
  verifying: "checking the result",
  stuck: "stuck, and waits for a person",
};

export function Goals(): ReactNode {
  const [isGiving, { open, close }] = useDisclosure();
  const goals = usePaged(
    "goals.list",
    {},
    { by: "before", pageSize: 10, refreshOn: ["run.queued", "run.waiting", "run.ended"] },
  );
  const give = (
    <ChangeButton size="xs" variant="default" onClick={open}>
      Give a goal
    </ChangeButton>
  );
  const empty = (
    <EmptyState icon={Target} title="No goal has been given">
      Where no file fits, say what you want. The coordinator plans the steps, and asks before a risky plan runs.
    </EmptyState>
  );
  return (
    <Panel title="Goals" action={give} flush>
      <Loaded query={goals} empty={empty}>
        {(items) => (
          <Rows>
            {items.map(({ id, goal, agentId, status, phase, createdAt, endedAt }) => (
              <Row key={id} aside={<StatusBadge status={status} />}>
                <Anchor component={Link} to={`/workflows/goals/${id}`} size="sm" fw={600} lineClamp={2}>
                  {goal}
                </Anchor>
                <Text size="xs" c="dimmed">
                  {agentId} · {endedAt === null && `${PHASE_NAMES[phase]} · `}
                  <RelativeTime at={createdAt} />
                </Text>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <LoadMore list={goals} />
      <Modal opened={isGiving} onClose={close} title={<b>Give a goal</b>} size="lg">
        <GoalForm />
      </Modal>
    </Panel>
  );
}

function GoalForm(): ReactNode {
  const navigate = useNavigate();
  const agents = useAgentIds();
  const [goal, setGoal] = useState("");
  const [agentId, setAgentId] = useState("");
  const run = useChange("goals.run", { onSuccess: ({ id }) => void navigate(`/workflows/goals/${id}`) });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    run.mutate({ goal, agentId: agentId || undefined });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea
          label="What should be achieved"
          required
          rows={5}
          resize="vertical"
          data-autofocus
          value={goal}
          onChange={({ target }) => setGoal(target.value)}
        />
        <Group justify="space-between" align="flex-end">
          <NativeSelect
            label="Who plans and verifies"
            data={[{ value: "", label: "The default agent" }, ...agents]}
            value={agentId}
            onChange={({ target }) => setAgentId(target.value)}
          />
          <ChangeButton type="submit" loading={run.isPending}>
            Start
          </ChangeButton>
        </Group>
      </Stack>
    </form>
  );
}

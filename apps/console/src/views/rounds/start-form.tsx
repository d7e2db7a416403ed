import {
  Alert,
  Anchor,
  Checkbox,
  Group,
  Modal,
  NativeSelect,
  ScrollArea,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { RoundSummary } from "@switchyard/protocol";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Link, useNavigate } from "react-router";
import { useChange, useStatus } from "../../gateway/index.ts";
import { ChangeButton, Loaded } from "../../ui/index.ts";

/** With `carried`, the new round begins with that forecast's hypotheses, and the form with its topic and roster. */
export function StartButton({ carried }: { carried?: RoundSummary }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  const status = useStatus();
  const title = carried ? `Carry round ${carried.id} forward` : "Start a round";
  return (
    <>
      <ChangeButton onClick={open}>{carried ? "Carry forward" : title}</ChangeButton>
      <Modal opened={isOpen} onClose={close} title={<b>{title}</b>} size="lg">
        <Loaded query={status}>
          {({ agents }) =>
            agents.length < 2 ? <TooFew /> : <StartForm agents={agents.map(({ id }) => id)} carried={carried} />
          }
        </Loaded>
      </Modal>
    </>
  );
}

function TooFew(): ReactNode {
  return (
    <Alert color="yellow" title="A round needs two agents">
      One leads and the others are its members. Add an agent under <code>agents.list</code> in the{" "}
      <Anchor component={Link} to="/config" inherit underline="always">
        configuration
      </Anchor>
      .
    </Alert>
  );
}

function StartForm({ agents, carried }: { agents: string[]; carried?: RoundSummary }): ReactNode {
  const navigate = useNavigate();
  const start = useChange("rounds.start", { onSuccess: ({ id }) => void navigate(`/rounds/${id}`) });
  const [topic, setTopic] = useState(carried?.topic ?? "");
  const [chosenLead, setLead] = useState(carried?.lead);
  const [chosenAssistant, setAssistant] = useState(carried?.assistant);
  const [chosenMembers, setMembers] = useState(carried?.members ?? []);

  // An agent has one role, and one that has left the configuration has none.
  const lead = agents.find((id) => id === chosenLead) ?? agents[0] ?? "";
  const others = agents.filter((id) => id !== lead);
  const assistant = others.find((id) => id === chosenAssistant);
  const candidates = others.filter((id) => id !== assistant);
  const members = candidates.filter((id) => chosenMembers.includes(id));

  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const given = (name: string, unit = 1): number | undefined =>
      fields.get(name) ? Number(fields.get(name)) * unit : undefined;
    start.mutate({
      topic,
      lead,
      assistant,
      members,
      forecast: fields.has("forecast") || undefined,
      carriedFrom: carried?.id,
      maxQuestions: given("questions"),
      maxOpenQuestions: given("openQuestions"),
      deadlineSeconds: given("minutes", 60),
    });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea
          label="Topic"
          description={carried && "Add what has been learned since. The hypotheses and their evidence come along."}
          required
          rows={3}
          resize="vertical"
          data-autofocus
          value={topic}
          onChange={({ target }) => setTopic(target.value)}
        />
        <SimpleGrid cols={2}>
          <NativeSelect label="Lead" data={agents} value={lead} onChange={({ target }) => setLead(target.value)} />
          <NativeSelect
            label="Assistant"
            data={[{ value: "", label: "None" }, ...others]}
            value={assistant ?? ""}
            onChange={({ target }) => setAssistant(target.value)}
          />
        </SimpleGrid>
        <Checkbox.Group label="Members" description="At least one." value={members} onChange={setMembers}>
          <ScrollArea.Autosize mah={170} mt="xs" type="auto">
            <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs" verticalSpacing="xs" p={4}>
              {candidates.map((id) => (
                <Checkbox key={id} value={id} label={id} />
              ))}
            </SimpleGrid>
          </ScrollArea.Autosize>
        </Checkbox.Group>
        {!carried && (
          <Checkbox name="forecast" label="Forecast" description="Members keep hypotheses with evidence and weights." />
        )}
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          <TextInput name="questions" label="Questions each" type="number" min={0} placeholder="As configured" />
          <TextInput name="openQuestions" label="Open at once" type="number" min={1} placeholder="As configured" />
          <TextInput name="minutes" label="Deadline in minutes" type="number" min={1} placeholder="As configured" />
        </SimpleGrid>
        <Group justify="space-between">
          <Text size="xs" c="dimmed">
            It runs with the operator's rights, on the lead's budget.
          </Text>
          <ChangeButton type="submit" disabled={!topic.trim() || members.length === 0} loading={start.isPending}>
            Start
          </ChangeButton>
        </Group>
      </Stack>
    </form>
  );
}

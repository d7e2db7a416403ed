import { Anchor, Group, NativeSelect, SimpleGrid, Stack, Text, Textarea } from "@mantine/core";
import { MAX_TEAM_TEXT_CHARS, receiptInWords, TEAM_LEAD, type TeamDetail } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useChange, useMethod } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { ChangeButton, Loaded, Panel, RelativeTime } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { Standing } from "./standing.tsx";

const AS_WRITTEN = { whiteSpace: "pre-wrap", overflowWrap: "anywhere" } as const;

export function TeamPanels({ id }: { id: number }): ReactNode {
  const query = useMethod("teams.get", { id, limit: 100 }, { refreshOn: ["team.changed"] });
  return (
    <Loaded query={query}>
      {(team) => (
        <Stack>
          <Summary team={team} />
          <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: "start" }}>
            <Members team={team} />
            <Tasks team={team} />
          </SimpleGrid>
          {team.endedAt === null && <Address team={team} />}
          <Messages team={team} />
        </Stack>
      )}
    </Loaded>
  );
}

function Summary({ team: { id, goal, status, board, result, endedAt } }: { team: TeamDetail }): ReactNode {
  const stop = useChange("teams.stop", { done: `Team ${id} has stopped.` });
  return (
    <Panel title={`Team ${id}`}>
      <Stack gap="sm">
        <Text size="sm" fw={600} style={AS_WRITTEN}>
          {goal}
        </Text>
        {result && (
          <Text size="sm" style={AS_WRITTEN}>
            {result}
          </Text>
        )}
        <Group>
          <Standing state={status} />
          <Anchor component={Link} to={`/board?board=${board}`} size="sm" underline="always">
            Its board
          </Anchor>
          {endedAt === null && (
            <ConfirmButton
              size="xs"
              variant="light"
              color="red"
              ml="auto"
              loading={stop.isPending}
              question={`Stop team ${id}?`}
              consequence="Its turns are cancelled and its unfinished tasks archived. It cannot be taken up again."
              onConfirm={() => stop.mutate({ id })}
            >
              Stop
            </ConfirmButton>
          )}
        </Group>
      </Stack>
    </Panel>
  );
}

function Members({ team }: { team: TeamDetail }): ReactNode {
  return (
    <Panel title="Members" flush>
      <Rows>
        {team.members.map(({ name, agentId, state, plan, runId }) => (
          <Row key={name} aside={<Standing state={state} />}>
            <Text size="sm" fw={600}>
              {name}
            </Text>
            <Group gap="xs" fz="xs" c="dimmed">
              <span>{plan === "not_needed" ? agentId : `${agentId} · plan ${plan}`}</span>
              {runId && (
                <Anchor component={Link} to={`/runs/${runId}`} inherit underline="always">
                  Its turn
                </Anchor>
              )}
            </Group>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}

function Tasks({ team }: { team: TeamDetail }): ReactNode {
  if (team.tasks.length === 0) return null;
  return (
    <Panel title="Tasks" flush>
      <Rows>
        {team.tasks.map(({ id, title, status, owner, paths }) => (
          <Row key={id}>
            <Anchor component={Link} to={`/board?board=${team.board}&card=${id}`} size="sm" fw={600}>
              {title}
            </Anchor>
            <Text size="xs" c="dimmed">
              {[status, owner, paths.join(", ")].filter(Boolean).join(" · ")}
            </Text>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}

function Address({ team: { id, members } }: { team: TeamDetail }): ReactNode {
  const [chosen, choose] = useState(TEAM_LEAD);
  const [text, setText] = useState("");
  const say = useChange("teams.say", { onSuccess: () => setText("") });
  const names = members.filter(({ state }) => state !== "left").map(({ name }) => name);
  // The chosen member may have left since.
  const to = names.includes(chosen) ? chosen : TEAM_LEAD;
  return (
    <Panel title="Write to a member">
      <Group align="end">
        <NativeSelect label="To" data={names} value={to} onChange={(event) => choose(event.currentTarget.value)} />
        <Textarea
          label="Message"
          flex="1 1 14rem"
          autosize
          maxLength={MAX_TEAM_TEXT_CHARS}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <ChangeButton disabled={!text.trim()} loading={say.isPending} onClick={() => say.mutate({ id, to, text })}>
          Send
        </ChangeButton>
      </Group>
    </Panel>
  );
}

function Messages({ team }: { team: TeamDetail }): ReactNode {
  return (
    <Panel title="Latest messages" flush>
      <Rows>
        {team.messages.toReversed().map(({ id, sender, recipients, kind, text, at, letters }) => (
          <Row key={id}>
            <Text size="xs" c="dimmed">
              <b>{sender}</b> to{" "}
              {letters.map((letter) => `${letter.recipient} (${receiptInWords(letter)})`).join(", ") || recipients}
              {` · ${kind} · `}
              <RelativeTime at={at} />
            </Text>
            <Text size="sm" style={AS_WRITTEN}>
              {text}
            </Text>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}

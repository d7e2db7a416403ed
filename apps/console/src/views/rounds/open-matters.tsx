// What a round still waits for, and from whom.
import { Anchor, Group, List, Text } from "@mantine/core";
import { plural, type RoundDetail } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Lamp, Panel, type Tone, useParam } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { ExcuseButton, WaiveButton } from "./controls.tsx";
import { LATEST, useLog } from "./queries.ts";
import classes from "./rounds.module.css";

type Participant = RoundDetail["participants"][number];

const MAX_QUESTIONS_SHOWN = 50;

export function Gate({ round: { lacks, isGateReady, ending } }: { round: RoundDetail }): ReactNode {
  const [lacking, ready] = ending
    ? ["When the round closed, it lacked:", "It lacked nothing."]
    : ["It still lacks:", "It lacks nothing. The lead can deliver."];
  return (
    <Panel title="Gate" action={<Lamp tone={isGateReady ? "good" : "warn"} />}>
      <Text size="sm" c="dimmed">
        {isGateReady ? ready : lacking}
      </Text>
      <List size="sm" className={classes.scrolls}>
        {lacks.map((lack) => (
          <List.Item key={lack}>{lack}</List.Item>
        ))}
      </List>
    </Panel>
  );
}

export function OpenQuestions({ round: { id, openQuestions, ending } }: { round: RoundDetail }): ReactNode {
  const select = useParam("entry")[1];
  const latest = useLog(id, LATEST).data ?? [];
  const asked = new Map(
    latest.flatMap(({ seq, event }) =>
      event.kind === "message" ? [[event.message.id, { seq, ...event.message }]] : [],
    ),
  );
  const unlisted = openQuestions.length - MAX_QUESTIONS_SHOWN;
  return (
    <Panel title="Open questions" flush>
      <div className={classes.scrolls}>
        <Rows>
          {openQuestions.length === 0 && <Remark>No question waits for an answer.</Remark>}
          {openQuestions.slice(0, MAX_QUESTIONS_SHOWN).map(({ id: messageId, from, to }) => {
            const question = asked.get(messageId);
            return (
              <Row key={messageId}>
                <Group justify="space-between" wrap="nowrap">
                  <Text size="sm">
                    <b>{messageId}</b> from {from} to {to}
                  </Text>
                  {!ending && <WaiveButton id={id} messageId={messageId} />}
                </Group>
                {question && (
                  <Anchor component="button" size="xs" ta="left" onClick={() => select(String(question.seq))}>
                    <Text span inherit lineClamp={2}>
                      {question.text}
                    </Text>
                  </Anchor>
                )}
              </Row>
            );
          })}
          {unlisted > 0 && <Remark>And {plural(unlisted, "later question")}.</Remark>}
        </Rows>
      </div>
    </Panel>
  );
}

function Remark({ children }: { children: ReactNode }): ReactNode {
  return (
    <Row>
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    </Row>
  );
}

export function Participants({ round }: { round: RoundDetail }): ReactNode {
  return (
    <Panel title="Participants" flush>
      <div className={classes.scrolls}>
        <Rows>
          {round.participants.map((participant) => (
            <ParticipantRow key={participant.name} round={round} participant={participant} />
          ))}
        </Rows>
      </div>
    </Panel>
  );
}

function ParticipantRow({ round, participant }: { round: RoundDetail; participant: Participant }): ReactNode {
  const { name, role, excusedFor, runId, sent } = participant;
  const [tone, words] = standingOf(participant);
  return (
    <Row>
      <Group gap="xs" wrap="nowrap">
        <Lamp tone={tone} />
        <Text size="sm" mr="auto">
          <b>{name}</b> {role}
        </Text>
        {!round.ending && role !== "lead" && excusedFor === undefined && <ExcuseButton id={round.id} agentId={name} />}
      </Group>
      <Text size="xs" c="dimmed">
        {words} · sent {sent}
        {runId && " · "}
        {runId && (
          <Anchor component={Link} to={`/runs/${runId}`} inherit underline="always">
            Its turn
          </Anchor>
        )}
      </Text>
    </Row>
  );
}

function standingOf({ excusedFor, isSilent, owes, runId, viewId }: Participant): [Tone, string] {
  if (excusedFor !== undefined) return ["idle", `Excused: ${excusedFor}`];
  if (isSilent) return ["bad", `Silent despite reminders, and owes ${owes.join(", ")}`];
  if (owes.length > 0) return [runId ? "busy" : "warn", `Owes ${owes.join(", ")}`];
  return ["good", viewId ? `Gave its view in ${viewId}` : "Owes nothing"];
}

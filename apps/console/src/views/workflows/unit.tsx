// All that is known of a step, of one item of it, or of an undo.
import { Alert, Anchor, Text } from "@mantine/core";
import { plural, type WorkflowDetail } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatDuration, RelativeTime, StatusBadge } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { SendEvent } from "./controls.tsx";
import { Fold } from "./fold.tsx";
import { type Attempt, awaitedEvent, type FlowStep, formatCost, STAGE_NAMES, type Unit } from "./units.ts";
import { Section, Value } from "./value.tsx";
import classes from "./workflows.module.css";

export function UnitFacts({ flow, step, unit }: { flow: WorkflowDetail; step: FlowStep; unit: Unit }): ReactNode {
  const event = flow.endedAt === null ? awaitedEvent(unit) : undefined;
  const builtOn = Object.entries(unit.builtOn).map(([id, version]) => `${id} (version ${version})`);
  const earlier = unit.versions.filter(({ version }) => version !== unit.version || unit.output === undefined);
  const maker = unit.versions.find(({ version }) => version === unit.version)?.by;
  const callsWorkflow = step.kind === "workflow" && !unit.isUndo;
  return (
    <>
      {unit.error && (
        <Alert color="red" title={unit.failure} className={classes.words}>
          {unit.error}
        </Alert>
      )}
      {unit.agentId && (
        <Section title="Agent">
          <Text size="sm">
            <b>{unit.agentId}</b>
            {unit.route && `: ${unit.route}`}
          </Text>
        </Section>
      )}
      <Value title="Item" value={unit.item} />
      <Value title="Input" value={unit.input} />
      {event !== undefined && <SendEvent id={flow.id} event={event} />}
      <Value title="Output" value={unit.output} />
      {unit.output !== undefined && (
        <Text size="xs" c="dimmed" mt={-8}>
          Version {unit.version}
          {maker && `, by ${maker}`}
          {builtOn.length > 0 && `, built on ${builtOn.join(", ")}`}
        </Text>
      )}
      {earlier.length > 0 && (
        <Fold summary={plural(earlier.length, "earlier version")}>
          {earlier.toReversed().map(({ version, by, output }) => (
            <Value key={version} title={`Version ${version}, by ${by}`} value={output} />
          ))}
        </Fold>
      )}
      {Object.entries(unit.artifacts ?? {}).map(([name, text]) => (
        <Value key={name} title={`Artifact: ${name}`} value={text} />
      ))}
      {unit.attempts.length > 0 && (
        <Section title="Attempts">
          <div className={`${classes.framed} ${classes.words}`}>
            <Rows>
              {unit.attempts.map((attempt) => (
                <AttemptRow key={attempt.runId} attempt={attempt} isFlow={callsWorkflow && attempt.stage === "work"} />
              ))}
            </Rows>
          </div>
        </Section>
      )}
    </>
  );
}

function AttemptRow({ attempt, isFlow }: { attempt: Attempt; isFlow: boolean }): ReactNode {
  const { runId, stage, why, status, error, createdAt, startedAt, endedAt } = attempt;
  const aside = (
    <>
      <StatusBadge status={status} />
      <Anchor component={Link} to={`/${isFlow ? "workflows" : "runs"}/${runId}`} size="xs">
        {isFlow ? "Open its workflow" : "Open its run"}
      </Anchor>
    </>
  );
  return (
    <Row aside={aside}>
      <Text size="sm" fw={600}>
        {STAGE_NAMES[stage]}
      </Text>
      {why && <Text size="sm">Because: {why}</Text>}
      {error && <Text size="sm">It ended: {error}</Text>}
      <Text size="xs" c="dimmed">
        {formatCost(attempt)} · {endedAt !== null && `${formatDuration(endedAt - (startedAt ?? createdAt))} · `}
        <RelativeTime at={createdAt} />
      </Text>
    </Row>
  );
}

// An approval or a question, with the controls that decide it while it waits.
import { Anchor, Group, Text } from "@mantine/core";
import type { Approval } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useMethod } from "../gateway/index.ts";
import classes from "./approval.module.css";
import { AnswerControls, DecisionControls } from "./approval-controls.tsx";
import { Lamp, StatusBadge, type Tone } from "./status.tsx";
import { RelativeTime } from "./time.tsx";

/** Oldest first. */
export function usePendingApprovals(): Approval[] {
  const { data = [] } = useMethod("approvals.list", { limit: 500 }, { refreshOn: ["approval.changed"] });
  return data.toReversed();
}

/** `isFramed` sets it off where it stands among other things. */
export function ApprovalCard({ approval, isFramed }: { approval: Approval; isFramed?: boolean }): ReactNode {
  const { id, kind, status, runId, agentId, senderName, channel, text, reply, createdAt, expiresAt } = approval;
  const title = `${kind === "question" ? "Question" : "Approval"} ${id}`;
  const isPending = status === "pending";
  const Controls = kind === "question" ? AnswerControls : DecisionControls;
  return (
    <article className={classes.card} data-framed={isFramed} aria-label={title}>
      <div>
        <Group justify="space-between" gap="xs">
          <Text size="sm" fw={600}>
            {title}
          </Text>
          <StatusBadge status={status} />
        </Group>
        <Text size="xs" c="dimmed">
          {agentId} · for <bdi>{senderName}</bdi> on {channel} · {isPending && "expires "}
          <RelativeTime at={isPending ? expiresAt : createdAt} /> ·{" "}
          <Anchor component={Link} to={`/runs/${runId}`} inherit display="inline-block">
            Open the run
          </Anchor>
        </Text>
      </div>
      {kind === "question" ? (
        <p className={classes.words}>{text}</p>
      ) : (
        // All of an action shows while it can be approved.
        <pre className={classes.action} data-folded={!isPending} tabIndex={isPending ? undefined : 0}>
          {text}
        </pre>
      )}
      <Stages approval={approval} />
      {reply !== null && (
        <p className={classes.words}>
          <strong>{status === "answered" ? "Answer" : "Reason"}:</strong> {reply}
        </p>
      )}
      {isPending && <Controls approval={approval} />}
    </article>
  );
}

function Stages({ approval }: { approval: Approval }): ReactNode {
  const steps = stepsOf(approval);
  if (steps.length === 0) return null;
  return (
    <ol className={classes.stages} aria-label="Who decides">
      {steps.map(({ tone, words, at }, index) => (
        <li key={index}>
          <Lamp tone={tone} />
          <span>
            {words} {at !== undefined && <RelativeTime at={at} />}
          </span>
        </li>
      ))}
    </ol>
  );
}

function stepsOf({ status, stages, decisions }: Approval): { tone: Tone; words: string; at?: number }[] {
  const taken = decisions.map(({ by, at }, index) => {
    const isDenial = status === "denied" && index === decisions.length - 1;
    if (isDenial) return { tone: "bad" as const, words: `Denied by ${by}`, at };
    return { tone: "good" as const, words: `${status === "answered" ? "Answered" : "Approved"} by ${by}`, at };
  });
  const ahead = (status === "pending" ? stages.slice(decisions.length) : []).map((people, index) => ({
    tone: index === 0 ? ("warn" as const) : ("idle" as const),
    words: `${index === 0 ? "Waits for" : "Then"} ${people.join(" or ")}`,
  }));
  return [...taken, ...ahead];
}

// What has happened to a card: its hand-off, its attempts and its history.
import { Anchor, Code, Group, Textarea } from "@mantine/core";
import { type CardAttempt, plural } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useCanChange, useChange, useConnection } from "../../gateway/index.ts";
import { contentOf } from "../../ui/download.ts";
import { DownloadButton } from "../../ui/download-button.tsx";
import { ChangeButton, formatDuration, Lamp, RelativeTime, type Tone } from "../../ui/index.ts";
import classes from "./drawer.module.css";
import type { CardDetail } from "./use-cards.ts";

const TONES: Partial<Record<string, Tone>> = {
  running: "busy",
  completed: "good",
  blocked: "warn",
  rate_limited: "warn",
  reclaimed: "idle",
};

const HAPPENINGS: Partial<Record<string, string>> = {
  comment: "commented",
  gave_up: "gave up",
  triaging: "began its triage",
  triage_failed: "could not triage it",
  specify: "specified",
  promote: "made it ready",
  link: "put it back in to do",
  claim: "started it",
  complete: "completed",
  reclaim: "reclaimed",
  block: "blocked",
  awaitParents: "left it to wait",
  escalate: "sent it to triage",
  unblock: "unblocked",
  archive: "archived",
};

function Artifact({ id, name, bytes }: { id: number; name: string; bytes: number }): ReactNode {
  const connection = useConnection();
  const read = async (): Promise<BlobPart[]> => [contentOf(await connection.call("board.artifact", { id, name }))];
  return (
    <DownloadButton fileName={name} read={read} needsAdmin>
      {name} ({plural(bytes, "byte")})
    </DownloadButton>
  );
}

export function HandOff({ card }: { card: CardDetail }): ReactNode {
  return (
    <>
      {card.summary && <p className={classes.text}>{card.summary}</p>}
      {card.metadata && <Code block>{JSON.stringify(card.metadata, null, 2)}</Code>}
      <Group gap={6}>
        {card.artifacts.map((file) => (
          <Artifact key={file.name} id={card.id} {...file} />
        ))}
      </Group>
    </>
  );
}

export function Attempt({ attempt }: { attempt: CardAttempt }): ReactNode {
  const { worker, purpose, runId, startedAt, endedAt } = attempt;
  const outcome = attempt.outcome ?? "running";
  const words = attempt.error ?? attempt.summary ?? attempt.note;
  return (
    <li>
      <div className={classes.line}>
        <Lamp tone={TONES[outcome] ?? "bad"} />
        <b>{worker}</b>
        {purpose !== "work" && `${purpose}: `}
        {outcome.replace("_", " ")}
        {endedAt !== null && ` after ${formatDuration(endedAt - startedAt)}`}
        {runId && (
          <Anchor component={Link} to={`/runs/${runId}`} inherit>
            Run
          </Anchor>
        )}
        <RelativeTime at={startedAt} />
      </div>
      {words && <p className={classes.aside}>{words}</p>}
    </li>
  );
}

export function History({ card }: { card: CardDetail }): ReactNode {
  const [text, setText] = useState("");
  const comment = useChange("board.comment", { onSuccess: () => setText("") });
  return (
    <>
      <ol>
        {card.history.map((entry) => (
          <li key={entry.id}>
            <div className={classes.line}>
              <b>{entry.by}</b> {HAPPENINGS[entry.kind] ?? entry.kind}
              <RelativeTime at={entry.at} />
            </div>
            {entry.text && <p className={entry.kind === "comment" ? classes.quote : classes.aside}>{entry.text}</p>}
          </li>
        ))}
      </ol>
      <Textarea
        aria-label="Comment"
        placeholder="A worker at work reads this before its next step"
        disabled={!useCanChange()}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <ChangeButton
        size="xs"
        ml="auto"
        disabled={!text.trim()}
        loading={comment.isPending}
        onClick={() => comment.mutate({ id: card.id, text })}
      >
        Comment
      </ChangeButton>
    </>
  );
}

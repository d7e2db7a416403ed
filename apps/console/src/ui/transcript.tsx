import { plural, type TranscriptItem } from "@switchyard/protocol";
import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { type Paged, RUN_EVENTS, usePaged } from "../gateway/index.ts";
import { Markdown } from "./markdown.tsx";
import { EmptyState, Loaded, LoadMore } from "./states.tsx";
import { RelativeTime } from "./time.tsx";
import { ToolCall } from "./tool-call.tsx";
import classes from "./transcript.module.css";

interface TranscriptProps {
  sessionKey: string;
  /** Only this run's part of the session. */
  runId?: string;
}

/** Newest first, and live. */
export function useTranscript({ sessionKey, runId }: TranscriptProps): Paged<TranscriptItem> {
  return usePaged(
    "sessions.transcript",
    { sessionKey, runId },
    {
      by: "before",
      refreshOn: [...RUN_EVENTS, "tool.finished"],
      refreshIf: ({ payload }) => "sessionKey" in payload && payload.sessionKey === sessionKey,
    },
  );
}

/** Shows the gateway's own lines, between ⟦ and ⟧, apart from what the person wrote. */
export function UserMessage({ text, note }: { text: string; note: ReactNode }): ReactNode {
  const parts = text.split(/^⟦(.*)⟧$/m).map((part) => part.trim());
  const isReport = text.startsWith("⟦Background result");
  return (
    <article className={isReport ? classes.report : classes.user} aria-label={isReport ? "Report" : "Message"}>
      <div className={classes.bubble}>
        {parts.map(
          (part, index) => part && (index % 2 ? <small key={index}>{part}</small> : <p key={index}>{part}</p>),
        )}
      </div>
      <div className={classes.note}>{note}</div>
    </article>
  );
}

export function Answer({ text }: { text: string }): ReactNode {
  return (
    <article className={classes.answer} aria-label="Answer">
      <Markdown>{text}</Markdown>
    </article>
  );
}

interface EntryProps {
  item: TranscriptItem;
  items: TranscriptItem[];
}

/** One item of `items`, and the summary if one was made there. */
export function TranscriptEntry({ item, items }: EntryProps): ReactNode {
  return (
    <>
      <EntryBody item={item} items={items} />
      {item.summary && (
        <details>
          <summary className={classes.note}>The conversation was summarised up to here</summary>
          <Markdown>{item.summary}</Markdown>
        </details>
      )}
    </>
  );
}

/** A tool's result shows inside its call, if that is among the items. */
function EntryBody({ item, items }: EntryProps): ReactNode {
  const ofRun = items.filter(({ runId }) => runId === item.runId);
  const withheld = item.isWithheld && (
    <div className={classes.note}>A provider refused this; models no longer see it.</div>
  );

  if (item.result) {
    const { callId, name } = item.result;
    const hasCall = ofRun.some(({ toolCalls }) => toolCalls.some(({ id }) => id === callId));
    return hasCall ? withheld : <ToolCall name={name} outcome={item} />;
  }
  if (item.role === "user") {
    const images = item.imageCount > 0 && `${plural(item.imageCount, "image")} · `;
    const note = (
      <>
        {images}
        <RelativeTime at={item.at} />
        {withheld}
      </>
    );
    return <UserMessage text={item.text} note={note} />;
  }
  // Some providers use one call id again and again, so a result is the first that follows its call.
  const later = ofRun.filter(({ id }) => id > item.id).toSorted((a, b) => a.id - b.id);
  return (
    <>
      {item.text && <Answer text={item.text} />}
      {item.toolCalls.map(({ id, name, args }) => (
        <ToolCall key={id} name={name} args={args} outcome={later.find(({ result }) => result?.callId === id)} />
      ))}
      {withheld}
    </>
  );
}

export function Thread({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.thread}>{children}</div>;
}

/** Loads a transcript and follows it as it grows. */
export function Transcript(props: TranscriptProps): ReactNode {
  const transcript = useTranscript(props);
  return (
    <Loaded query={transcript} empty={<EmptyState icon={MessagesSquare} title="Nothing has been said yet" />}>
      {(items) => (
        <Thread>
          <LoadMore list={transcript} label="Show earlier messages" />
          {items.toReversed().map((item) => (
            <TranscriptEntry key={item.id} item={item} items={items} />
          ))}
        </Thread>
      )}
    </Loaded>
  );
}

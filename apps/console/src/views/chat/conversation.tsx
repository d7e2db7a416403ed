import { Anchor, Group } from "@mantine/core";
import { Info, MessageSquare } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Link } from "react-router";
import { RUN_EVENTS, useChange, useMethod } from "../../gateway/index.ts";
import { ApprovalCard } from "../../ui/approval-card.tsx";
import { ChangeButton, EmptyState, Lamp, Loaded, LoadMore } from "../../ui/index.ts";
import { Answer, Thread, TranscriptEntry, UserMessage, useTranscript } from "../../ui/transcript.tsx";
import classes from "./chat.module.css";
import { Composer } from "./composer.tsx";
import { entriesOf, type History, type SentMessage } from "./entries.ts";
import { SentFile } from "./sent-file.tsx";
import { useRequests } from "./use-requests.ts";
import { useUnsaved } from "./use-unsaved.ts";

function Sent({ agentId, message: { kind, text } }: { agentId: string; message: SentMessage }): ReactNode {
  if (kind === "answer") return <Answer text={text} />;
  if (kind === "file") return <SentFile agentId={agentId} path={text} />;
  return (
    <div className={classes.notice} role="note">
      <Info size={15} />
      {text}
    </div>
  );
}

/** Shows while the conversation has a turn or background work in hand. */
function Activity({ session, history, waitingRunId }: ConversationProps & { waitingRunId?: string }): ReactNode {
  const { agentId, sessionKey, liveRunIds } = history;
  const stop = useChange("chat.stop");
  const trees = useMethod("runs.list", { agentId, rootsOnly: true, status: "running" }, { refreshOn: RUN_EVENTS });
  const runId = waitingRunId ?? liveRunIds[0] ?? trees.data?.find((run) => run.sessionKey === sessionKey)?.id;
  if (runId === undefined) return null;
  const work = liveRunIds.length > 0 ? "working" : "working in the background";
  return (
    <Group gap="sm" pl={4} role="status">
      <Lamp tone={waitingRunId ? "warn" : "busy"} />
      <Anchor component={Link} to={`/runs/${runId}`} size="sm" c="dimmed">
        {agentId} is {waitingRunId ? "waiting for a person" : work}
      </Anchor>
      <ChangeButton
        size="compact-xs"
        variant="default"
        loading={stop.isPending}
        onClick={() => stop.mutate({ agentId, session })}
      >
        Stop
      </ChangeButton>
    </Group>
  );
}

interface ConversationProps {
  session: string;
  history: History;
}

export function Conversation({ session, history }: ConversationProps): ReactNode {
  const { agentId, sessionKey, messages } = history;
  const scroller = useRef<HTMLDivElement>(null);
  const transcript = useTranscript({ sessionKey });
  const unsaved = useUnsaved(sessionKey, transcript);
  const items = transcript.data ?? [];
  // An answer can reach the history before the transcript, while its draft still shows.
  const drafts = unsaved.messages.filter(({ role }) => role === "assistant").map(({ text }) => text.trim());
  const requests = useRequests(history);
  // While a request waits, its card stands in for the notice that announced it.
  const hasCard = ({ kind, text, at }: SentMessage): boolean =>
    kind === "notice" && requests.some((request) => at >= request.createdAt && text.includes(request.text));
  const sent = messages.filter((message) => !drafts.includes(message.text.trim()) && !hasCard(message));
  const entries = entriesOf(items, sent, transcript.hasMore);

  function onSent(runId: string, text: string): void {
    unsaved.noteSent(runId, text);
    scroller.current?.scrollTo({ top: 0 });
  }

  return (
    <>
      <div ref={scroller} className={classes.scroller} role="log" aria-label="Conversation" tabIndex={0}>
        <Loaded query={transcript}>
          {() => (
            <Thread>
              {entries.length + unsaved.messages.length === 0 && (
                <EmptyState icon={MessageSquare} title={`Talk to ${agentId}`}>
                  You speak as the operator, and the agent has its own tools and workspace. Each session keeps its own
                  history.
                </EmptyState>
              )}
              <LoadMore list={transcript} label="Show earlier messages" />
              {entries.map((entry) =>
                "kind" in entry ? (
                  <Sent key={`sent-${messages.indexOf(entry)}`} agentId={agentId} message={entry} />
                ) : (
                  <TranscriptEntry key={entry.id} item={entry} items={items} />
                ),
              )}
              {unsaved.messages.map(({ role, text }, index) =>
                role === "user" ? (
                  <UserMessage key={index} text={text} note="Sent" />
                ) : (
                  <Answer key={index} text={text} />
                ),
              )}
              {requests.map((approval) => (
                <ApprovalCard key={approval.id} approval={approval} isFramed />
              ))}
              <Activity session={session} history={history} waitingRunId={requests[0]?.runId} />
            </Thread>
          )}
        </Loaded>
      </div>
      <Composer agentId={agentId} session={session} onSent={onSent} />
    </>
  );
}

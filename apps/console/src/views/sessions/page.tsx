import { Badge, Button, Group, Highlight, Text } from "@mantine/core";
import { ArrowLeft, MessagesSquare, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { type ItemOf, RUN_EVENTS, usePaged } from "../../gateway/index.ts";
import { AgentFilter, SearchFilter, useSearch } from "../../ui/filters.tsx";
import { EmptyState, Loaded, LoadMore, PageHeader, Panel, RelativeTime, useParam } from "../../ui/index.ts";
import { Transcript } from "../../ui/transcript.tsx";
import { ExportButton } from "./export-button.tsx";
import classes from "./sessions.module.css";

type Session = ItemOf<"sessions.list">;

export default function SessionsPage(): ReactNode {
  const search = useSearch();
  const agentId = useParam("agent")[0] || undefined;
  const [openKey] = useParam("key");
  const sessions = usePaged(
    "sessions.list",
    { agentId, search },
    { by: "offset", refreshOn: RUN_EVENTS, keepPrevious: true },
  );
  const isAlone = !openKey && !sessions.data?.length;

  return (
    <div className={classes.page} data-open={Boolean(openKey)}>
      <div className={classes.head}>
        <PageHeader title="Sessions" description="Every conversation, as the agent remembers it.">
          <SearchFilter label="Search sessions" />
          <AgentFilter />
        </PageHeader>
      </div>
      <div className={isAlone ? undefined : classes.panes}>
        <Panel flush className={classes.list}>
          <Loaded query={sessions} empty={<NoSessions isFiltered={Boolean(search ?? agentId)} />}>
            {(items) => (
              <nav aria-label="Sessions">
                {withoutRepeats(items).map((session) => (
                  <SessionLink key={session.key} session={session} search={search} isOpen={session.key === openKey} />
                ))}
                <LoadMore list={sessions} />
              </nav>
            )}
          </Loaded>
        </Panel>
        {openKey && <Reader key={openKey} sessionKey={openKey} />}
        {!openKey && !isAlone && (
          <Panel flush className={classes.prompt}>
            <EmptyState icon={MessagesSquare} title="Choose a session">
              Its transcript shows here, with every tool call, and grows as the conversation goes on.
            </EmptyState>
          </Panel>
        )}
      </div>
    </div>
  );
}

/** A session that becomes active between two pages pushes another into both. */
function withoutRepeats(sessions: Session[]): Session[] {
  return [...new Map(sessions.map((session) => [session.key, session])).values()];
}

/** This page's address, with its filters, and with this session open or none. */
function useAddressOf(sessionKey: string | undefined): { search: string } {
  const params = new URLSearchParams(useSearchParams()[0]);
  if (sessionKey) params.set("key", sessionKey);
  else params.delete("key");
  return { search: params.toString() };
}

function SessionLink({ session, search, isOpen }: { session: Session; search?: string; isOpen: boolean }): ReactNode {
  const { key, agentId, label, parentKey, activeAt, excerpt } = session;
  const place = key.replace(`agent:${agentId}:`, "");
  return (
    <Link to={useAddressOf(key)} className={classes.session} aria-current={isOpen}>
      <div className={classes.line}>
        <Text size="sm" fw={600} truncate flex={1}>
          {label || place}
        </Text>
        <Text size="xs" c="dimmed">
          <RelativeTime at={activeAt} />
        </Text>
      </div>
      <Highlight highlight={search ?? ""} size="sm" c="dimmed" lineClamp={2}>
        {excerpt}
      </Highlight>
      <div className={classes.line}>
        <Badge size="sm">{agentId}</Badge>
        <Text size="xs" c="dimmed" truncate flex={1}>
          {parentKey ? "sub-session" : label && place}
        </Text>
      </div>
    </Link>
  );
}

function Reader({ sessionKey }: { sessionKey: string }): ReactNode {
  const back = useAddressOf(undefined);
  return (
    <Panel flush className={classes.reader}>
      <header className={classes.readerHead}>
        <Button
          component={Link}
          to={back}
          hiddenFrom="md"
          variant="default"
          size="xs"
          leftSection={<ArrowLeft size={14} />}
        >
          All sessions
        </Button>
        <h2>{sessionKey}</h2>
        <Group gap="xs" ml="auto">
          <ExportButton sessionKey={sessionKey} format="md" />
          <ExportButton sessionKey={sessionKey} format="jsonl" />
        </Group>
      </header>
      <section className={classes.transcript} aria-label="Transcript" tabIndex={0}>
        <div>
          <Transcript sessionKey={sessionKey} />
        </div>
      </section>
    </Panel>
  );
}

function NoSessions({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered) {
    return (
      <EmptyState icon={SearchX} title="No session matches">
        The search looks for the exact phrase in keys, labels and messages. Try fewer words, or all agents.
      </EmptyState>
    );
  }
  const action = (
    <Button component={Link} to="/chat" variant="default">
      Open the chat
    </Button>
  );
  return (
    <EmptyState icon={MessagesSquare} title="No sessions yet" action={action}>
      A session begins when someone writes to an agent, here or from a chat app.
    </EmptyState>
  );
}

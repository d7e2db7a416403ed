import { Button, Select } from "@mantine/core";
import { Bot, MessageSquare, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { RUN_EVENTS, useAgentIds, useMethod, usePaged } from "../../gateway/index.ts";
import { FullPage, Loaded, LoadMore, PageHeader, Panel, RelativeTime } from "../../ui/index.ts";
import rows from "../../ui/row.module.css";
import classes from "./chat.module.css";
import { Conversation } from "./conversation.tsx";

const MAX_MESSAGES = 500;

function newSessionName(): string {
  const localTime = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  return `chat-${localTime}`;
}

export default function ChatPage(): ReactNode {
  const navigate = useNavigate();
  const agents = useAgentIds();
  const [agentName, sessionName] = (useParams()["*"] ?? "").split("/");
  const session = sessionName?.toLowerCase() || "main";
  const history = useMethod(
    "chat.history",
    { agentId: agentName || undefined, session, limit: MAX_MESSAGES },
    {
      refreshOn: ["chat.message", ...RUN_EVENTS],
      refreshIf: ({ payload }) => "sessionKey" in payload && payload.sessionKey.endsWith(`:${session}`),
    },
  );
  const agentId = history.data?.agentId ?? agentName;
  // The operator's own sessions with an agent differ only in the end of their keys.
  const prefix = history.data?.sessionKey.slice(0, -session.length) ?? "";
  const sessions = usePaged(
    "sessions.list",
    { agentId, search: prefix },
    {
      by: "offset",
      enabled: prefix !== "",
      keepPrevious: true,
      refreshOn: ["run.started", "run.ended"],
      refreshIf: ({ payload }) => "sessionKey" in payload && payload.sessionKey.startsWith(prefix),
    },
  );
  const known = (sessions.data ?? [])
    .filter(({ key, parentKey }) => parentKey === null && key.startsWith(prefix))
    .map(({ key, excerpt, activeAt }) => ({ name: key.slice(key.lastIndexOf(":") + 1), excerpt, activeAt }));
  const isNew = !known.some(({ name }) => name === session);
  const listed = isNew ? [{ name: session, excerpt: "No messages yet", activeAt: undefined }, ...known] : known;
  const addressOf = (name: string): string => `/chat/${agentId}/${name}`;

  return (
    <FullPage>
      <PageHeader title="Chat">
        <Select
          aria-label="Agent"
          leftSection={<Bot size={15} />}
          w={{ base: 116, sm: 190 }}
          allowDeselect={false}
          data={agents}
          value={agentId || null}
          onChange={(id) => void navigate(`/chat/${id}`)}
        />
        <Select
          aria-label="Session"
          leftSection={<MessageSquare size={15} />}
          hiddenFrom="lg"
          w={{ base: 116, sm: 190 }}
          allowDeselect={false}
          data={[...new Set(listed.map(({ name }) => name))]}
          value={session}
          onChange={(name) => void navigate(addressOf(name ?? session))}
        />
        <Button
          variant="default"
          px="sm"
          leftSection={<Plus size={15} />}
          disabled={!agentId}
          onClick={() => void navigate(addressOf(newSessionName()))}
        >
          New
        </Button>
      </PageHeader>
      <div className={classes.split}>
        <Panel flush className={classes.sessions}>
          <nav aria-label="Sessions">
            {listed.map(({ name, excerpt, activeAt }) => (
              <Link key={name} to={addressOf(name)} className={rows.row} aria-current={name === session}>
                <span className={rows.text}>
                  <span>{name}</span>
                  <small>{excerpt}</small>
                </span>
                <small>{activeAt && <RelativeTime at={activeAt} />}</small>
              </Link>
            ))}
            <LoadMore list={sessions} />
          </nav>
        </Panel>
        <Panel flush className={classes.conversation}>
          <Loaded query={history}>
            {(found) => <Conversation key={found.sessionKey} session={session} history={found} />}
          </Loaded>
        </Panel>
      </div>
    </FullPage>
  );
}

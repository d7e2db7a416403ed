// Fills a stopped gateway's store with copies of the rows that its one real turn left.
import { join } from "node:path";
import Database from "better-sqlite3";

const MESSAGES_PER_CONVERSATION = 100;
/** What the default retention keeps. */
const KEPT_EVENTS = 20_000;
const FILLER = " and some more words".repeat(10);

export const FIRST_SEEDED_CHAT = 5_000_000;

/**
 * As the default retention leaves a store: each conversation has all its messages, and its last turn still has its
 * run, model call, arrival and delivery. `chatId` is the real turn's, and must be found nowhere else in its rows.
 */
export function seedStore(home: string, chatId: number, size: { messages: number; agents: number }) {
  const db = new Database(join(home, "switchyard.db"));
  db.pragma("synchronous = off");
  db.pragma("cache_size = -200000");
  const conversations = Math.ceil(size.messages / MESSAGES_PER_CONVERSATION);
  const turns = MESSAGES_PER_CONVERSATION / 2;
  const real = db.prepare("select id, agent_id as agentId from runs").get() as { id: string; agentId: string };

  /** Copy `n` belongs to conversation `n % conversations`, so that conversations lie interleaved, as they would. */
  function copy(table: string, count: number, overrides: Record<string, string> = {}) {
    const columns = (db.pragma(`table_info(${table})`) as { name: string; type: string; pk: number }[]).filter(
      ({ type, pk }) => !(pk && /^integer$/i.test(type)),
    );
    const values = columns.map(({ name, type }) => {
      const value = overrides[name] ?? `real."${name}"`;
      if (!/^text$/i.test(type)) return value;
      const inChat = `replace(${value}, '${chatId}', ${FIRST_SEEDED_CHAT} + n % ${conversations})`;
      const ofAgent = `replace(${inChat}, '${real.agentId}', 'agent' || (n % ${conversations} % ${size.agents}))`;
      return `replace(${ofAgent}, '${real.id}', printf('0seeded%010d', n))`;
    });
    db.exec(`
      create temp table real as select * from ${table};
      with recursive series(n) as (select 0 union all select n + 1 from series where n + 1 < ${count})
      insert into ${table} (${columns.map(({ name }) => `"${name}"`).join(", ")})
      select ${values.join(", ")} from series cross join real;
      drop table real`);
  }

  const lastTurn = (turns - 1) * conversations;
  const ofLastTurn = (column: string) => ({ [column]: `printf('0seeded%010d', n + ${lastTurn})` });
  const events = db.prepare("select count(*) from events").pluck().get() as number;
  db.transaction(() => {
    copy("sessions", conversations);
    copy("runs", conversations, { ...ofLastTurn("id"), ...ofLastTurn("root_id") });
    copy("messages", conversations * turns, {
      body: `replace(replace(real.body, 'question', 'asked${FILLER}'), 'answer', 'told${FILLER}')`,
    });
    copy("model_calls", conversations, { ...ofLastTurn("run_id"), ...ofLastTurn("root_id") });
    copy("outbox", conversations, ofLastTurn("run_id"));
    copy("inbox", conversations, { ...ofLastTurn("run_id"), dedupe_key: "'seeded:' || n" });
    copy("events", Math.min(conversations, Math.floor(KEPT_EVENTS / events) - 1));
  })();
  db.pragma("wal_checkpoint(truncate)");
  db.close();
}

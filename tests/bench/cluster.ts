// Measures gateways on a Postgres of their own that syncs every commit. Linux only, since it reads /proc.
// Each turn is a new person's first Telegram message, from its arrival to the stored result of sending the answer.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { queryPostgres, startPostgres, startYard, type Yard } from "@switchyard/testkit";
import { startRelay } from "../cluster/failover.relay.ts";

const SLOW = { modelMs: 5000, slots: 4, rounds: 3 };
const REQUIRED_RATIO = 2.5;
const TURNS = { warmUp: 30, inSequence: 100, together: 400 };
/** Telegram lets each send 30 messages a second. */
const BOT_TOKENS = Array.from({ length: 20 }, (_, index) => `${800_000 + index}:bench-bot-token`);
const MS_PER_TICK = 10;
const SAMPLE_SECONDS = 0.004;

interface Setting {
  nodes: number;
  slots: number;
  modelMs?: number;
  /** Sees what Postgres sends, through a relay that spoils all timing. */
  onAnswer?: (chunk: Buffer) => void;
}

const rounded = (value: number) => Number(value.toFixed(value < 100 ? 1 : 0));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** With that of its children that have ended. */
function cpuMs(pid: number | string) {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 15);
    return sum(ticks.map(Number)) * MS_PER_TICK;
  } catch {
    // It has just ended, and now counts for its parent.
    return 0;
  }
}

await using postgres = await startPostgres(["fsync=on", "shared_preload_libraries=pg_stat_statements"]);
await queryPostgres(
  postgres.url,
  `create extension pg_stat_statements;
  create table sampling ();
  create function lock_share() returns float8 language plpgsql as $$
  declare looks int := 0; held int := 0;
  begin
    while not exists (select from sampling) loop
      perform pg_sleep(${SAMPLE_SECONDS});
      looks := looks + 1;
      held := held + (select count(*) from pg_locks where locktype = 'advisory' and granted
        and (classid::bigint << 32 | objid::bigint) = hashtextextended('switchyard:write', 0));
    end loop;
    return held::float8 / looks;
  end $$`,
);

async function startGateways({ nodes, slots, modelMs = 0, onAnswer }: Setting) {
  const yard = await startYard({
    store: { serverUrl: postgres.url },
    start: false,
    script: () => sleep(modelMs, "Hello."),
    config(config, { telegram }) {
      for (const token of BOT_TOKENS) telegram.bot(token);
      config.channels.telegram.accounts = Object.fromEntries(
        BOT_TOKENS.map((botToken, at) => [`b${at}`, { botToken }]),
      );
      config.channels.telegram.streaming = "off";
      config.agents.defaults.maxConcurrent = slots;
    },
  });
  const relay = onAnswer && (await startRelay(yard.storeUrl!, onAnswer));
  if (relay) yard.env.SWITCHYARD_STORE_URL = relay.url;
  const all: Yard[] = [yard];
  while (all.length < nodes) all.push(await yard.addNode({ start: false }));
  const bots = BOT_TOKENS.map((token) => yard.telegram.bot(token));
  let asked = 0;
  const ask = (count: number) => {
    const users = Array.from({ length: count }, () => bots[++asked % bots.length]!.user(asked));
    for (const user of users) user.says("Hello?");
    return users;
  };
  const turns = async (count: number) => {
    for (const user of ask(count)) {
      while (user.sent.length === 0) await sleep(2);
      if (user.received()[0] !== "Hello.") throw new Error(`A turn ended in "${user.received()[0]}"`);
    }
  };
  const close = async () => {
    await yard[Symbol.asyncDispose]();
    await relay?.[Symbol.asyncDispose]();
  };
  try {
    await Promise.all(all.map((node) => node.start()));
    await turns(modelMs > 0 ? nodes * slots : TURNS.warmUp * nodes);
    await yard.idle();
  } catch (error) {
    await close();
    throw error;
  }
  return {
    yard,
    ask,
    turns,
    cpuMs: () => sum(all.map((node) => cpuMs(node.gateway.pid))),
    [Symbol.asyncDispose]: close,
  };
}

type Gateways = Awaited<ReturnType<typeof startGateways>>;
type Load = keyof Omit<typeof TURNS, "warmUp">;

async function apply({ turns }: Gateways, load: Load) {
  if (load === "together") await turns(TURNS.together);
  else for (let turn = 0; turn < TURNS.inSequence; turn++) await turns(1);
}

async function readServer({ yard }: Gateways) {
  const [totals] = await queryPostgres<{ statements: number; walBytes: number; pids: number[]; lockFile: string }>(
    postgres.url,
    `select sum(calls)::float8 as statements, (pg_current_wal_insert_lsn() - '0/0')::float8 as "walBytes",
      array(select pid from pg_stat_activity where query not like 'select lock_share%') as pids,
      pg_read_file('postmaster.pid') as "lockFile"
    from pg_stat_statements join pg_database on pg_database.oid = dbid
    where datname = '${new URL(yard.storeUrl!).pathname.slice(1)}'`,
  );
  const { pids, lockFile, ...counts } = totals!;
  return { ...counts, cpuMs: sum([...pids, Number.parseInt(lockFile, 10)].map(cpuMs)) };
}

async function measureCost(gateways: Gateways, load: Load) {
  await queryPostgres(postgres.url, "delete from sampling");
  const [before, cpuBefore] = [await readServer(gateways), gateways.cpuMs()];
  const sampled = queryPostgres<{ share: number }>(postgres.url, "select lock_share() as share");
  const began = performance.now();
  const endSampling = () => queryPostgres(postgres.url, "insert into sampling default values").then(() => sampled);
  const [wallMs, after] = await apply(gateways, load)
    .then(async () => [performance.now() - began, await readServer(gateways)] as const)
    .finally(endSampling);
  const { share } = (await sampled)[0]!;
  const perTurn = (total: number) => rounded(total / TURNS[load]);
  return {
    turnsPerSecond: rounded((TURNS[load] / wallMs) * 1000),
    lockMs: perTurn(share * wallMs),
    statements: perTurn(after.statements - before.statements),
    walKb: perTurn((after.walBytes - before.walBytes) / 1000),
    serverCpuMs: perTurn(after.cpuMs - before.cpuMs),
    gatewayCpuMs: perTurn(gateways.cpuMs() - cpuBefore),
  };
}

/** Postgres ends each round trip with a message that says whether a transaction is still open. */
async function countRoundTrips() {
  const counts = { I: 0, T: 0 };
  const onAnswer = (chunk: Buffer) => {
    for (const status of ["I", "T"] as const) if (chunk.includes(`Z\0\0\0\x05${status}`)) counts[status] += 1;
  };
  await using gateways = await startGateways({ nodes: 1, slots: 64, onAnswer });
  const rows: Record<string, object> = {};
  for (const load of ["inSequence", "together"] as const) {
    Object.assign(counts, { I: 0, T: 0 });
    await apply(gateways, load);
    rows[load] = {
      transactions: rounded(counts.I / TURNS[load]),
      roundTripsUnderLock: rounded(counts.T / TURNS[load]),
    };
  }
  return rows;
}

/** From the end of the first round of answers, with a backlog that outlasts the count. */
async function slowThroughput(nodes: number) {
  await using gateways = await startGateways({ nodes, ...SLOW });
  const round = nodes * SLOW.slots;
  const users = gateways.ask(round * (SLOW.rounds + 2));
  const timeOfAnswer = async (number: number) => {
    while (users.filter((user) => user.received()[0] === "Hello.").length < number) await sleep(10);
    return performance.now();
  };
  const [from, to] = [await timeOfAnswer(round), await timeOfAnswer(round * (SLOW.rounds + 1))];
  return ((round * SLOW.rounds) / (to - from)) * 1000;
}

const [one, three] = [await slowThroughput(1), await slowThroughput(3)];
console.log(`A model that takes ${SLOW.modelMs} ms, and ${SLOW.slots} slots on each node:`);
console.log(
  `${one.toFixed(2)} turns a second on one node, ${three.toFixed(2)} on three: ${(three / one).toFixed(2)} times`,
);

const costs: Record<string, object> = {};
for (const nodes of [1, 3]) {
  await using gateways = await startGateways({ nodes, slots: 64 });
  if (nodes === 1) costs["1 node, inSequence"] = await measureCost(gateways, "inSequence");
  costs[`${nodes} ${nodes === 1 ? "node" : "nodes"}, together`] = await measureCost(gateways, "together");
}
console.log("A model that answers at once. All but the first column are for one turn:");
console.table(costs);
console.table(await countRoundTrips());

if (three / one < REQUIRED_RATIO) {
  console.error(`Three nodes must reach ${REQUIRED_RATIO} times the throughput of one.`);
  process.exitCode = 1;
}

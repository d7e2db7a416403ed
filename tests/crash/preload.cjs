// Loaded into the gateway before its own code. It watches the store's driver, and sends its own process SIGKILL just
// before or after a commit, which a watcher outside would always be too late for.
const { appendFileSync, existsSync } = require("node:fs");
const { Socket } = require("node:net");

const { side, nth, spared = [], armedBy, log } = JSON.parse(process.env.CRASH_PLAN);
const WRITE = /\b(insert) into "?(\w+)|\b(update) "?(\w+)"? set|\b(delete) from "?(\w+)/gi;

const reported = new Set();
let commits = 0;

/** Tells whether this is the commit to die at. `writes` are those of its connection since the last commit. */
function isFatal(sql, writes) {
  for (const [, ...words] of sql.matchAll(WRITE)) writes.add(words.filter(Boolean).join(" ").toLowerCase());
  if (!/(^|;)\s*commit\b/i.test(sql) || writes.size === 0) return false;
  const isCounted = [...writes].some((kind) => !spared.includes(kind)) && existsSync(armedBy);
  if (isCounted && ++commits === nth) return true;
  for (const kind of writes) {
    if (!reported.has(kind)) appendFileSync(log, `wrote ${kind}\n`);
    reported.add(kind);
  }
  writes.clear();
  return false;
}

function die(writes) {
  appendFileSync(log, `died ${[...writes].join()}\n`);
  process.kill(process.pid, "SIGKILL");
}

function watchSqlite(statement) {
  const writes = new Set();
  for (const method of ["run", "all"]) {
    const original = statement[method];
    statement[method] = function (...parameters) {
      const isLast = isFatal(this.source, writes);
      if (isLast && side === "before") die(writes);
      const result = original.apply(this, parameters);
      if (isLast) die(writes);
      return result;
    };
  }
}

/** The statement that a message to Postgres runs, if any. A prepared one's text is sent only the first time. */
function statementIn(message, prepared) {
  const text = message.toString("latin1");
  // A letter for its type and four bytes for its length come first.
  const [first, second] = text.slice(5).split("\0", 2);
  if (text.startsWith("P")) prepared.set(first, second);
  if (text.startsWith("B")) return prepared.get(second);
  return text.startsWith("Q") ? first : undefined;
}

function watchPostgres(port) {
  const connections = new WeakMap();
  const original = Reflect.get(Socket.prototype, "write");
  Socket.prototype.write = function (data, ...rest) {
    if (this.remotePort !== port) return original.call(this, data, ...rest);
    if (!connections.has(this)) connections.set(this, { prepared: new Map(), writes: new Set() });
    const { prepared, writes } = connections.get(this);
    if (isFatal(statementIn(data, prepared) ?? "", writes)) {
      if (side === "before") die(writes);
      this.prependListener("data", () => die(writes));
    }
    return original.call(this, data, ...rest);
  };
}

const { SWITCHYARD_STORE_URL: storeUrl } = process.env;
if (storeUrl) watchPostgres(Number(new URL(storeUrl).port || 5432));
else require("./sqlite-driver.cjs").onLoad(({ Statement }) => watchSqlite(Statement.prototype));

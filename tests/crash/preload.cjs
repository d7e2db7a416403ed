// Loaded into the gateway before its own code. It watches the store's driver, and sends its own process SIGKILL just
// before or after a commit, which a watcher outside would always be too late for.
const { appendFileSync, existsSync } = require("node:fs");
const { Socket } = require("node:net");

const { side, nth, spared = [], armedBy, log } = JSON.parse(process.env.CRASH_PLAN);
const WRITE = /\b(insert) into "?(\w+)|\b(update) "?(\w+)"? set|\b(delete) from "?(\w+)/gi;

const reported = new Set();
const writes = new Set();
let commits = 0;

/** Tells whether this is the commit to die at. */
function isFatal(sql) {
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

function die() {
  appendFileSync(log, `died ${[...writes].join()}\n`);
  process.kill(process.pid, "SIGKILL");
}

function watchSqlite(statement) {
  for (const method of ["run", "all"]) {
    const original = statement[method];
    statement[method] = function (...parameters) {
      const isLast = isFatal(this.source);
      if (isLast && side === "before") die();
      const result = original.apply(this, parameters);
      if (isLast) die();
      return result;
    };
  }
}

function watchPostgres(port) {
  const original = Reflect.get(Socket.prototype, "write");
  Socket.prototype.write = function (data, ...rest) {
    // Each statement's text follows its message's binary header.
    if (this.remotePort === port && isFatal(data.toString("latin1").replace(/^Q[^]{4}/, ""))) {
      if (side === "before") die();
      this.prependListener("data", die);
    }
    return original.call(this, data, ...rest);
  };
}

const { SWITCHYARD_STORE_URL: storeUrl } = process.env;
if (storeUrl) watchPostgres(Number(new URL(storeUrl).port || 5432));
else require("./sqlite-driver.cjs").onLoad(({ Statement }) => watchSqlite(Statement.prototype));

// Loaded into a gateway by workflow-crash.fixture.ts. It sends the gateway SIGKILL the moment that a transaction with
// one of the named events has committed, which a watcher outside the process would always be too late for.
const { appendFileSync } = require("node:fs");

const { KILL_AFTER_EVENTS = "", KILL_LOG = "" } = process.env;
const fatalEvents = KILL_AFTER_EVENTS.split(",");

function die(event) {
  appendFileSync(KILL_LOG, `${event}\n`);
  process.kill(process.pid, "SIGKILL");
}

/** On Postgres the driver is in the bundle, so what it writes to its socket is watched. */
function watchSockets() {
  const { prototype } = require("node:net").Socket;
  const write = Reflect.get(prototype, "write");
  const fatalEventOf = new WeakMap();
  const postgresPort = Number(new URL(process.env.SWITCHYARD_STORE_URL).port);
  prototype.write = function (chunk, ...rest) {
    const text = this.remotePort === postgresPort ? String(chunk) : "";
    const event = fatalEventOf.get(this) ?? fatalEvents.find((name) => name && text.includes(name));
    if (event) fatalEventOf.set(this, event);
    if (event && text.includes(";commit")) this.prependOnceListener("data", () => die(event));
    return write.call(this, chunk, ...rest);
  };
}

function watch(statement) {
  let fatalEvent;
  for (const method of ["run", "all"]) {
    const original = statement[method];
    statement[method] = function (...parameters) {
      const result = original.apply(this, parameters);
      if (this.source.startsWith('insert into "events"')) {
        fatalEvent ??= parameters.flat().find((value) => fatalEvents.includes(value));
      } else if (/^rollback$/i.test(this.source)) {
        fatalEvent = undefined;
      } else if (fatalEvent && /^commit$/i.test(this.source)) {
        die(fatalEvent);
      }
      return result;
    };
  }
}

if (process.env.SWITCHYARD_STORE_URL) watchSockets();
const dlopen = process.dlopen.bind(process);
process.dlopen = (addon, ...rest) => {
  dlopen(addon, ...rest);
  if (addon.exports.Statement) watch(addon.exports.Statement.prototype);
};

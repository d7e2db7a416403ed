// Loaded into a gateway by workflow-crash.fixture.ts. It sends the gateway SIGKILL the moment that a transaction with
// one of the named events has committed, which a watcher outside the process would always be too late for.
const { appendFileSync } = require("node:fs");

const { KILL_AFTER_EVENTS = "", KILL_LOG = "" } = process.env;
const fatalEvents = KILL_AFTER_EVENTS.split(",");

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
        appendFileSync(KILL_LOG, `${fatalEvent}\n`);
        process.kill(process.pid, "SIGKILL");
      }
      return result;
    };
  }
}

const dlopen = process.dlopen.bind(process);
process.dlopen = (addon, ...rest) => {
  dlopen(addon, ...rest);
  if (addon.exports.Statement) watch(addon.exports.Statement.prototype);
};

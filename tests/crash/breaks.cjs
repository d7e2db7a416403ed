// Loaded into the gateway by `--break`. Each of these takes one guarantee away, which the checker must notice.
const { onLoad } = require("./sqlite-driver.cjs");

/** Statements that match seem to succeed, and write nothing. */
function skipWrites(pattern) {
  onLoad(({ Statement: { prototype } }) => {
    const { run } = prototype;
    prototype.run = function (...parameters) {
      return pattern.test(this.source) ? { changes: 1 } : run.apply(this, parameters);
    };
  });
}

const BREAKS = {
  "drop-repeat-mark"() {
    const { stringify } = JSON;
    JSON.stringify = (...args) => stringify(...args)?.replaceAll("↻ ", "");
  },
  "forget-begun-calls": () => skipWrites(/^insert into "begun_calls"/),
};

BREAKS[process.env.CRASH_BREAK]();

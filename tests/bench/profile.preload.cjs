// Loaded into a gateway by profile.ts. Notes when each SQL statement and HTTP exchange happens, and writes that at exit.
const { subscribe } = require("node:diagnostics_channel");
const { writeFileSync } = require("node:fs");
const { onLoad } = require("../crash/sqlite-driver.cjs");

const steps = [];
const note = (what, began = performance.now()) => steps.push({ what, began, ended: performance.now() });

onLoad(({ Statement: { prototype } }) => {
  for (const method of ["run", "all"]) {
    const original = prototype[method];
    prototype[method] = function (...parameters) {
      const began = performance.now();
      const result = original.apply(this, parameters);
      note(this.source, began);
      return result;
    };
  }
});
subscribe("http.client.request.start", ({ request }) => note(`request ${request.path.split("/").at(-1)}`));
subscribe("http.client.response.finish", ({ request }) => note(`response ${request.path.split("/").at(-1)}`));
process.on("exit", () => writeFileSync(process.env.PROFILE_FILE, JSON.stringify(steps)));

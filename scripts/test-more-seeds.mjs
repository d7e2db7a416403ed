// Runs the property tests under fresh seeds. `npm test` uses one fixed seed, so that it is repeatable.
import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

const ROUNDS = 10;

const search = ["grep", "--untracked", "--files-with-matches", "fast-check", "--", "*.test.ts"];
const files = execFileSync("git", search, { encoding: "utf8" }).trim().split("\n");

for (let round = 1; round <= ROUNDS; round++) {
  const seed = String(randomInt(2 ** 31));
  console.error(`Seed ${seed} (${round} of ${ROUNDS})`);
  const env = { ...process.env, PROPERTY_SEED: seed };
  if (spawnSync("npx", ["vitest", "run", ...files], { env, stdio: "inherit" }).status !== 0) {
    console.error(`To see this failure again: PROPERTY_SEED=${seed} npm test`);
    process.exit(1);
  }
}

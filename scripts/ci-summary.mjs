// Prints CI's last line and sets its status. Usage: node scripts/ci-summary.mjs VITEST-REPORT [FAILED-STEP…]
// A test that did not run counts as failed, and so does each failed step.
import { existsSync, readFileSync } from "node:fs";

const [reportFile, ...failedSteps] = process.argv.slice(2);
const files = existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, "utf8")).testResults : [];
const tests = files.flatMap((file) => file.assertionResults);
const passed = tests.filter(({ status }) => status === "passed").length;

const hasFailedTest = (file) => file.assertionResults.some(({ status }) => status === "failed");
const brokenFiles = files.filter((file) => file.status === "failed" && !hasFailedTest(file));
// The test step is a failure of its own only when no test or file accounts for it.
const isExplained = (step) => step === "test" && files.some(({ status }) => status === "failed");

const failures = [
  ...tests.filter(({ status }) => status !== "passed").map(({ status, fullName }) => `${status}: ${fullName}`),
  ...brokenFiles.map(({ name }) => `failed: ${name}`),
  ...failedSteps.filter((step) => !isExplained(step)).map((step) => `failed: the step "${step}"`),
];
if (passed === 0 && failures.length === 0) failures.push("failed: no test ran");

for (const failure of failures) console.log(failure);
console.log(`${passed} passed, ${failures.length} failed`);
process.exitCode = failures.length === 0 ? 0 : 1;

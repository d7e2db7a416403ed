// `npm test` has to stay short, so these scenarios run only in `npm run test:full`. Each area keeps others in both.

export const IS_FULL_SUITE = process.env.FULL_SUITE === "1";

export const FULL_SUITE_ONLY = [
  "tests/cli-{admin,approvals,board,conversation,workflows}.test.ts",
  "tests/console/{agents,board,budgets,data,deliveries,hooks,observe,pairing}.test.ts",
  "tests/console/{rounds,routing,schedules,sessions,teams,workflows}.test.ts",
  "tests/{batch,board-patterns,forecasts,harnesses,round-chat}.test.ts",
  "tests/workflow-{crash,files,undo}.test.ts",
];

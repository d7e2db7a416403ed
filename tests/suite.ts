// `npm test` has to stay short, so these scenarios run only in `npm run test:full`. Each area keeps others in both.

export const IS_FULL_SUITE = process.env.FULL_SUITE === "1";

export const FULL_SUITE_ONLY = [
  "tests/cli-{admin,approvals,board,conversation,workflows}.test.ts",
  "tests/cluster/{shared-limits,unlike-nodes}.test.ts",
  "tests/console/{agents,approvals,board,budgets,chat,config,data,deliveries,hooks,nodes,observe,pairing}.test.ts",
  "tests/console/{rounds,routing,schedules,sessions,setup,teams,workflows}.test.ts",
  "tests/{batch,board-patterns,execute-code,forecasts,harnesses,nodes,postgres-move,round-chat,three-agents}.test.ts",
  "tests/workflow-{crash,files,undo}.test.ts",
];

import type { Scope } from "./database.ts";

/** A transaction that waits for its writer. */
export interface Task {
  body: (scope: Scope) => Promise<unknown>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

export function addTask<Result>(tasks: Task[], body: (scope: Scope) => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    tasks.push({ body, resolve: resolve as Task["resolve"], reject });
  });
}

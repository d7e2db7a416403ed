import { join } from "node:path";
import type { Yard } from "@switchyard/testkit";
import Database from "better-sqlite3";

/** Leaves the gateway with finished runs labelled "Run 1" to "Run N": one real, and the rest copies of its row. */
export async function seedRuns(yard: Yard, count: number) {
  await yard.call("chat.send", { text: "Run 1" });
  await yard.idle();
  await yard.stop();
  const store = new Database(join(yard.home, "switchyard.db"));
  const first = store.prepare<[], { id: string }>("select * from runs").get()!;
  const values = Object.keys(first).map((column) => `@${column}`);
  const insert = store.prepare(`insert into runs values (${values.join(", ")})`);
  store.transaction(() => {
    for (let number = 2; number <= count; number++) {
      const id = `${first.id}${String(number).padStart(6, "0")}`;
      insert.run({ ...first, id, root_id: id, label: `Run ${number}` });
    }
  })();
  store.close();
  await yard.start();
}

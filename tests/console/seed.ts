import type { Yard } from "@switchyard/testkit";
import { insertRows, sql } from "../store.fixture.ts";

/** Leaves the gateway with finished runs labelled "Run 1" to "Run N": one real, and the rest copies of its row. */
export async function seedRuns(yard: Yard, count: number) {
  await yard.call("chat.send", { text: "Run 1" });
  await yard.idle();
  await yard.stop();
  const [first] = await sql<{ id: string }>(yard, "select * from runs");
  const copies = Array.from({ length: count - 1 }, (_, index) => {
    const id = `${first!.id}${String(index + 2).padStart(6, "0")}`;
    return { ...first, id, root_id: id, label: `Run ${index + 2}` };
  });
  await insertRows(yard, "runs", copies);
  await yard.start();
}

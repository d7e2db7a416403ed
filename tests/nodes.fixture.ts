import { eventually, type Yard } from "@switchyard/testkit";

export const nodeOf = async (yard: Yard) => (await yard.call("nodes.list", {})).find(({ isThis }) => isThis)!;

export const acquainted = (...yards: Yard[]) =>
  eventually("the nodes to know each other", async () => {
    const lists = await Promise.all(yards.map((yard) => yard.call("nodes.list", {})));
    return lists.every((nodes) => nodes.length === yards.length);
  });

/** From now on, `to` runs every turn. */
export async function moveWork(from: Yard, to: Yard) {
  await from.call("nodes.drain", {});
  await to.call("nodes.resume", {});
}

import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { PeerCall, type Peers } from "./peer-call.ts";

function halving(...nodeIds: string[]) {
  const nodes: Peers[] = nodeIds.map((nodeId) => ({
    nodeId,
    heard: new EventEmitter(),
    tell(topic, message) {
      for (const { heard } of nodes.filter((node) => node.nodeId !== nodeId))
        (heard as EventEmitter).emit(topic, JSON.parse(JSON.stringify(message)));
    },
  }));
  const serve = (nodeId: string) => (number: number) => {
    if (number % 2 === 1) throw new Error(`${number} is odd`);
    return `${nodeId}: ${number / 2}`;
  };
  return nodes.map((node) => new PeerCall(node, "halve", serve(node.nodeId)))[0]!;
}

test("each call is answered by the node that it names", async () => {
  const call = halving("a", "b", "c");
  expect(await Promise.all([call.ask("c", 2), call.ask("b", 4), call.ask("a", 6)])).toEqual(["c: 1", "b: 2", "a: 3"]);
});

test("a failure and a silence both name the node", async () => {
  const call = halving("a", "b");
  await expect(call.ask("b", 3)).rejects.toThrow("The node b could not be asked: 3 is odd");
  await expect(call.ask("gone", 2, 1)).rejects.toThrow(/gone.*did not answer/);
  expect([...(await call.askEach(["gone", "b"], 2, 1))]).toEqual([["b", "b: 1"]]);
});

import { cardDraftSchema, type Workflow } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { createCard, type Requester } from "./board/create.ts";
import type { Desk } from "./board/desk.ts";
import { readEvent } from "./hooks/payload.ts";
import { checkedInputs } from "./workflows/inputs.ts";

const DEEP = `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;

test.each(["application/json", "text/plain"])("a hook's body that is too deep is refused as %s", (type) => {
  const request = { name: "a", headers: { "content-type": type }, body: Buffer.from(DEEP) };
  expect(() => readEvent(request)).toThrow("100 levels");
});

test("a workflow's input that is too deep is refused", () => {
  const workflow = { name: "w", inputs: { data: { type: "object" } } } as unknown as Workflow;
  expect(() => checkedInputs(workflow, { data: DEEP })).toThrow("100 levels");
});

test("a card is refused when too many wait already", async () => {
  const desk = { tx: { cards: { count: async () => 20_000 } } } as unknown as Desk;
  const making = createCard(desk, cardDraftSchema.parse({ title: "One more" }), { origin: {} } as Requester);
  await expect(making).rejects.toThrow("20000 cards in ready");
});

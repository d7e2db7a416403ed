import { expect, test } from "vitest";
import { Dispatcher } from "./dispatcher.ts";

test.each([
  [{ id: "a", event: "b", payload: JSON.parse("[".repeat(20_000) + "]".repeat(20_000)) }, "100 levels"],
  [{ id: "a".repeat(2001), event: "b" }, "2000"],
])("parameters past a limit are refused before anything is stored", async (params, limit) => {
  const parts = [{ "workflows.signal": () => ({}) }] as unknown as ConstructorParameters<typeof Dispatcher>;
  const calling = new Dispatcher(...parts).call({ role: "admin", actor: "test" }, "workflows.signal", params);
  await expect(calling).rejects.toMatchObject({ code: "bad_request", message: expect.stringContaining(limit) });
});

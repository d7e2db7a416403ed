import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

const KEY = "stub-key-for-tests";

test("a secret that a model writes leaves in no event, draft or HTTP reply, even in pieces", async () => {
  await using yard = await startYard({ script: () => ({ text: `It is ${KEY}, they say.`.match(/.{1,3}/g)! }) });
  const response = await fetch(`${yard.gateway.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${yard.gateway.token}`, "content-type": "application/json" },
    body: JSON.stringify({ model: "switchyard", messages: [{ role: "user", content: "go" }] }),
  });
  expect(await response.text()).toContain("It is [redacted], they say.");
  await yard.idle();

  const drafts = yard.events.flatMap((sent) => (sent.event === "chat.delta" ? sent.payload.text : []));
  expect(drafts.join("")).toContain("[redacted]");
  expect(drafts.join("")).not.toContain("key-for");
});

test("a key saved after it was said is masked in sessions, cannot be searched for, and is audited by name", async () => {
  await using yard = await startYard({ script: () => "noted" });
  const later = `sk-later-${"9f8e7d6c".repeat(6)}`;
  await yard.call("chat.send", { text: `my key is ${later} please use it` });
  await yard.idle();
  await yard.call("secrets.set", { values: { UNUSED_API_KEY: later } });

  expect(await yard.call("sessions.list", { search: "please" })).toMatchObject([
    { excerpt: "my key is [redacted] please use it" },
  ]);
  expect(await yard.call("sessions.list", { search: "sk-later-9f" })).toEqual([]);

  appendFileSync(join(yard.home, ".env"), "\nOTHER_KEY=saved-on-disk\n");
  await eventually("the save to be audited", async () => (await yard.call("audit.list", { search: "file" }))[0]);
  expect(await yard.call("audit.list", { action: "secrets" })).toMatchObject([
    { actor: "file", action: "secrets.saved" },
    { action: "secrets.set", detail: '{"values":["UNUSED_API_KEY"]}' },
  ]);
});

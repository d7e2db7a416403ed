import { startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { test } from "./browser.ts";

const token = "shared-hook-token-0123456789";

test("the hooks are listed, and a call shows as it comes and ends", async ({ open }) => {
  await using yard = await startYard({
    script: () => ({ error: { status: 400, message: "No such model" } }),
    config(config) {
      const ci = { match: { path: "ci", fields: { status: "red" } }, messageTemplate: "Explain {{log}}" };
      config.hooks = { enabled: true, token, mappings: [ci] };
    },
  });
  const page = await open(yard, "/webhooks");
  await page.getByText("POST /hooks/ci").waitFor();
  await page.getByText("No call has been accepted").waitFor();
  for (const status of ["green", "red", "red"]) {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": status };
    await fetch(`${yard.gateway.url}/hooks/ci`, { method: "POST", headers, body: JSON.stringify({ status }) });
  }
  await page.getByText("Ignored, because it met no filter").waitFor();
  await page.getByText("Received 2 times, started once").waitFor();
  await page.getByText(/No such model/).waitFor();
  expect(await page.content()).not.toContain(token);
});

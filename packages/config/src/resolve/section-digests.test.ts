import { expect, test } from "vitest";
import { loadConfig } from "../load.ts";

function digestsOf(text: string, env: Record<string, string> = { SWITCHYARD_STORE_URL: "postgres://localhost/yard" }) {
  const { config, diagnostics } = loadConfig({ home: "/nowhere", env }, (file) =>
    file.endsWith("switchyard.yaml") ? { kind: "text", text } : { kind: "missing" },
  );
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return config?.sectionDigests;
}

const withToken = (token: string) => `channels: { telegram: { botToken: "${token}", dmPolicy: pairing } }\n`;

test("comments, order, secrets and a node's own settings do not count", () => {
  const plain = digestsOf(`${withToken("1234567:first-token-of-a-bot")}kanban: { failureLimit: 4, mentions: true }`);
  const dressed = digestsOf(`# a note
kanban:
  mentions: true
  failureLimit: 4
gateway: { port: 1, bind: lan }
store: { connections: 3 }
agents: { defaults: { maxConcurrent: 2 } }
${withToken("7654321:other-token-of-a-bot")}`);

  expect(dressed).toEqual(plain);
  expect(Object.keys(plain!).sort()).toEqual(["bindings", "channels", "kanban"]);
});

test("a changed value shows in its section, and SQLite has no digests", () => {
  expect(digestsOf("kanban: { failureLimit: 4 }")).not.toEqual(digestsOf("kanban: { failureLimit: 5 }"));
  expect(digestsOf("kanban: { failureLimit: 4 }", {})).toBeUndefined();
});

import { RequestError } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { readKey } from "../edit/key.ts";
import { createRedactor } from "../redact.ts";
import { readScalar } from "./scalar.ts";
import { Source } from "./source.ts";
import { expand, readEnvFile } from "./variables.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });

test("a variable's value is put in once, and an escaped reference stays text", () => {
  fc.assert(
    fc.property(textFrom("${A}", "$", "$&", "{", "}", "x"), (value) => {
      expect(expand("<${A}> $${A}", () => value).text).toBe(`<${value}> \${A}`);
    }),
  );
});

test("a stray line of a .env file is reported by its number, and costs no other line", () => {
  const line = fc.constantFrom("entry", "export", "", "# a note", "stray words");
  fc.assert(
    fc.property(fc.array(line), fc.constantFrom("\n", "\r\n"), (kinds, ending) => {
      const leads = new Map(Object.entries({ entry: "", export: "export " }));
      const lines = kinds.map((kind, index) => (leads.has(kind) ? `${leads.get(kind)}V${index}="a # b"` : kind));
      const source = new Source("file", () => ({ kind: "text", text: lines.join(ending) }));
      const entries = kinds.flatMap((kind, index) => (leads.has(kind) ? [[`V${index}`, "a # b"]] : []));
      expect(readEnvFile(source)).toEqual(Object.fromEntries(entries));
      const strays = kinds.flatMap((kind, index) => (kind === "stray words" ? index + 1 : []));
      expect(source.diagnostics.map((fault) => fault.line)).toEqual(strays);
    }),
  );
});

test("any key is a path or a refusal", () => {
  const words = ["agents", "list", "bindings", "session", "identityLinks", "__proto__", "constructor", "ops", "0"];
  const part = fc.oneof(fc.constantFrom(...words), textFrom("[", "]", '"', "'", "0", " "));
  const data = { agents: { list: [{ id: "ops" }] }, bindings: [{ agentId: "ops" }] };
  fc.assert(
    fc.property(fc.array(part, { maxLength: 4 }), (parts) => {
      const read = () => {
        try {
          return readKey(parts.join("."), data).path;
        } catch (error) {
          return error instanceof RequestError ? [] : error;
        }
      };
      expect(read()).toBeInstanceOf(Array);
    }),
  );
});

test("a name in quotes is one part of a key, whatever it holds", () => {
  fc.assert(
    fc.property(textFrom("a", ".", "[", "]", "'", " "), (name) => {
      expect(readKey(`session.identityLinks["j${name}"]`, {}).path).toEqual(["session", "identityLinks", `j${name}`]);
    }),
  );
});

test("a number is read as it was written", () => {
  fc.assert(
    fc.property(fc.double({ min: Number.MIN_VALUE, noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(readScalar(z.number(), ` ${value} `)).toEqual({ value });
    }),
  );
});

test("a secret is masked whatever signs it holds", () => {
  fc.assert(
    fc.property(textFrom("\\", "(", "[", "*", ".", "$", "|", '"', "é", "k"), (signs) => {
      const secret = `sk-12345${signs}`;
      const forms = [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)];
      expect(createRedactor([secret])(forms.join(" "))).toBe("[redacted] [redacted] [redacted]");
    }),
  );
});

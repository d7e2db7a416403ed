import { cardDraftSchema, RequestError, type Workflow } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unquoted, wordsOf } from "./board/chat/typing.ts";
import { readEvent, valueAt } from "./hooks/payload.ts";
import { dataOf, instructionOf, MAX_DATA_CHARS, titleOf } from "./hooks/template.ts";
import { typedWish } from "./rounds/chat/typing.ts";
import { checkedTiming, loadCalendar, nextAfter } from "./schedules/timing.ts";
import { messageOf, recordOf } from "./workflows/batch/record.ts";
import { typedInputs } from "./workflows/chat/typed-inputs.ts";
import { ExpressionError, piecesOf } from "./workflows/expressions.ts";
import { timeWithOffset } from "./workflows/times.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
const NOW = Date.UTC(2030, 0, 1);

/** Undefined after a refusal of the given class. Anything else that is thrown fails the test. */
function unlessRefused<Result>(refusal: new (...args: never[]) => Error, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof refusal) return undefined;
    throw error;
  }
}

test("a command's words hold all of it, and a quoted phrase is one", () => {
  fc.assert(
    fc.property(textFrom("a", " ", '"', "“", "”", "'", "’", "\n", "--"), (line) => {
      expect(wordsOf(line).join("").replace(/\s/g, "")).toBe(line.replace(/\s/g, ""));
    }),
  );
  fc.assert(
    fc.property(textFrom("a", " ", "'", "--"), (phrase) => {
      expect(wordsOf(`add “${phrase}” now`).map(unquoted)).toEqual(["add", phrase, "now"]);
    }),
  );
});

test("a round's topic and roster are read as typed, in any order and spelling", () => {
  const topic = textFrom("tides ", "lead ", "members ", "from 2020 ", "é").map((words) => `${words}now?`);
  const roles = fc.shuffledSubarray(["lead cto", "assistant aide", "members ops, web"], { minLength: 3 });
  fc.assert(
    fc.property(topic, roles, fc.constantFrom("$1: ", "$1=", "--$1 ", "—$1 ", "$1 "), (words, clauses, style) => {
      const roster = clauses.map((clause) => clause.replace(/(\w+) /, style)).join(" ");
      const wish = typedWish(`${words} ${roster}`, (id) => ["cto", "aide", "ops", "web"].includes(id));
      expect(wish).toMatchObject({ topic: words, lead: "cto", assistant: "aide", members: ["ops", "web"] });
    }),
  );
});

test("each word of a long topic is looked up at most once", () => {
  let lookUps = 0;
  typedWish("lead ".repeat(500), () => ++lookUps < 0);
  expect(lookUps).toBeLessThanOrEqual(500);
});

test("a workflow's inputs in quotes are read as typed, even if they name each other", () => {
  const workflow = { name: "w", inputs: { topic: { type: "string" }, count: { type: "string" } } };
  const value = textFrom("a", " ", "count=", "topic=", "\n", "'");
  fc.assert(
    fc.property(value, value, (topic, count) => {
      const text = `topic="${topic}" Count=“${count}”`;
      expect(typedInputs(workflow as unknown as Workflow, text)).toEqual({ topic, count });
    }),
  );
});

test("a template's pieces rejoin, or it is refused", () => {
  fc.assert(
    fc.property(textFrom("${{", "}}", "{", "}", "'", '"', "\\", "a"), (template) => {
      const pieces = unlessRefused(ExpressionError, () => piecesOf(template)) ?? [template];
      const written = pieces.map((piece) => (typeof piece === "string" ? piece : `\${{${piece.expression}}}`));
      expect(written.join("")).toBe(template);
    }),
  );
});

test("any time or cron expression is refused, or comes due", async () => {
  const calendar = await loadCalendar();
  const field = fc.constantFrom("*", "0", "1", "31", "*/0", "*/7", "5-1", "1,2", "L", "mon", "?", "");
  const date = fc.constantFrom("2030-05-17", "2030-02-30", "0000-01-01", "9999-12-31", "in 5m", "");
  const time = fc.constantFrom("T09:00", " 09:00", "t24:00", "T09:00Z", "T09:00:00.5+02:00", "");
  const when = fc.oneof(
    fc.array(field, { minLength: 5, maxLength: 6 }).map((parts) => ({ kind: "cron" as const, expr: parts.join(" ") })),
    fc.tuple(date, time).map((parts) => ({ kind: "at" as const, at: parts.join("") })),
  );
  fc.assert(
    fc.property(when, (written) => {
      const terms = { now: NOW, zone: undefined, minIntervalMs: 60_000 };
      const timing = unlessRefused(RequestError, () => checkedTiming(calendar, written, terms));
      expect(timing ? nextAfter(calendar, timing, NOW) : Infinity).toBeGreaterThan(NOW);
    }),
  );
});

test("a hook's JSON is reached by its path, however it is labelled, and other bytes are read or refused", () => {
  const type = fc.constantFrom("application/json", "text/plain", "application/x-www-form-urlencoded", "");
  const read = (label: string, body: Buffer) => readEvent({ name: "a", headers: { "content-type": label }, body });
  fc.assert(
    fc.property(type, fc.json(), fc.uint8Array(), (label, json, bytes) => {
      expect(valueAt(read(label, Buffer.from(`{"a":[${json}]}`)), "a[0]")).toEqual(JSON.parse(json));
      unlessRefused(RequestError, () => read(label, Buffer.from(bytes)));
    }),
  );
});

const hookValue = fc.oneof(textFrom("a", "\n", '"', "\\", "{{b}}", "<b> = 1", "$&", "😀", "\0"), fc.jsonValue());
const hookEvent = (payload: unknown) => ({ headers: {}, payload });

test("a hook's instruction names its fields, and each value comes whole on one line of the data", () => {
  const between = textFrom("word", " ", "\n", "$1", "}");
  fc.assert(
    fc.property(between, hookValue, hookValue, (words, a, b) => {
      const template = `${words}{{a}}${words}{{ b }}{{a}}{{c}}`;
      expect(instructionOf(template)).toBe(`${words}<a>${words}<b><a><c>`);
      expect(dataOf(template, hookEvent({ a, b }), String).split("\n")).toEqual([
        `<a> = ${JSON.stringify(a)}`,
        `<b> = ${JSON.stringify(b)}`,
        "<c> = (absent)",
      ]);
    }),
  );
});

test("a hook's values share the room for data, and a long one never cuts a short one", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(MAX_DATA_CHARS), { minLength: 1, maxLength: 8 }), (lengths) => {
      const values = lengths.map((length) => "x".repeat(length));
      const template = values.map((_, index) => `{{${index}}}`).join("");
      const lines = dataOf(template, hookEvent(values), String).split("\n");
      expect(lines.join("").replace(/[^x"]/g, "").length).toBeLessThanOrEqual(MAX_DATA_CHARS);
      for (const [index, line] of lines.entries()) {
        const json = JSON.stringify(values[index]);
        const isShort = json.length <= MAX_DATA_CHARS / values.length;
        expect(line === `<${index}> = ${json}` || (!isShort && line.endsWith("(cut short)"))).toBe(true);
      }
    }),
  );
});

test("whatever a hook sends, its card's title is one line that a card can have", () => {
  fc.assert(
    fc.property(hookValue, fc.integer({ min: 1, max: 30 }), (a, times) => {
      const title = titleOf("{{a}} ".repeat(times), hookEvent({ a }), String);
      expect(title).not.toMatch(/\p{Cc}|\p{Surrogate}/u);
      expect(cardDraftSchema.safeParse({ title }).success).toBe(true);
    }),
  );
});

test("a batch's commit gives back its fields, and none can pass for another", async () => {
  const value = textFrom("a", "\n", '"', "\\", '\nBatch-Reverts: "a"', "\u2028");
  await fc.assert(
    fc.asyncProperty(fc.record({ Unit: value, Check: value }), async (fields) => {
      const repository = { commitsSaying: async () => [{ message: messageOf("Merge a", "batch-1", fields) }] };
      const [entry] = await recordOf(repository as never, "batch-1", "tip");
      expect(entry?.fields).toEqual(fields);
    }),
  );
});

test("a wait's time is the day that was written, or is refused", () => {
  const twoDigits = (max: number) => fc.nat(max).map((number) => String(number).padStart(2, "0"));
  const time = fc.constantFrom("T09:00Z", " 09:00:30+01:00", "T09:00-0230");
  fc.assert(
    fc.property(twoDigits(13), fc.constantFrom("00", "01", "29", "30", "31", "32"), time, (month, day, rest) => {
      const date = `2030-${month}-${day}`;
      const exists = new Date(Date.UTC(2030, Number(month) - 1, Number(day))).toISOString().startsWith(date);
      expect(
        timeWithOffset(date + rest)
          ?.toISOString()
          .slice(0, 10),
      ).toBe(exists ? date : undefined);
    }),
  );
});

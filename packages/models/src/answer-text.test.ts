import fc from "fast-check";
import { expect, test } from "vitest";
import { AnswerText } from "./answer-text.ts";

test.each([
  ["<think>secret</think>\n\nHello", "Hello"],
  [" \n<think>a</think> <thinking>secret </think></thinking>Hi <b>", "Hi <b>"],
  ["<think>secret, never closed", ""],
  ["<think></think>", ""],
  ["Use <think>tags</think> so", "Use <think>tags</think> so"],
  ["<thin> is a word", "<thin> is a word"],
  ["<thi", "<thi"],
  ["    indented", "    indented"],
])("%j reads as %j wherever it is cut", (streamed, expected) => {
  fc.assert(
    fc.property(fc.array(fc.nat(streamed.length)), (cuts) => {
      const shown: string[] = [];
      const answer = new AnswerText((text) => shown.push(text));
      const edges = [0, ...cuts.toSorted((a, b) => a - b)];
      for (const [index, edge] of edges.entries()) answer.add(streamed.slice(edge, edges[index + 1]));
      expect(answer.finish()).toBe(expected);
      expect(shown.filter((text) => !expected.startsWith(text))).toEqual([]);
    }),
  );
});

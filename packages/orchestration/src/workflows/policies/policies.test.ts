import { failureClassSchema, stepSchema } from "@switchyard/protocol";
import type { Unit } from "@switchyard/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { reject } from "../engine/checks.ts";
import { freshUnit, type Pass } from "../engine/pass.ts";
import { USUAL_POLICIES } from "./index.ts";

const { routing, quality, retry } = USUAL_POLICIES;

test("routing goes by capability, then by rule, and only then to a model", () => {
  const agent = (id: string, ...capabilities: string[]) => ({ id, description: "", capabilities });
  const candidates = [agent("ada", "research", "writing"), agent("bo", "writing"), agent("cy")];
  const rules = [
    { agentId: "cy", keywords: ["poem"] },
    { agentId: "bo", keywords: ["poem"] },
  ];
  const route = (capability: string | undefined, prompt: string) => routing({ capability, prompt, candidates, rules });
  expect(route("Research", "a poem")).toMatchObject({ agentId: "ada" });
  expect(route("writing", "a Poem")).toEqual({ agentId: "bo", reason: 'the rule for "poem" names it' });
  expect(route(undefined, "a poem")).toMatchObject({ agentId: "cy" });
  expect(route("writing", "a letter")).toEqual({ among: candidates.slice(0, 2) });
});

test("retries end, a refusal is never retried, and an unknown effect is repeated only if idempotent", () => {
  const works = fc.record({ retries: fc.nat(10), idempotent: fc.boolean() });
  fc.assert(
    fc.property(works, fc.constantFrom(...failureClassSchema.options), (work, failure) => {
      const answers = Array.from({ length: 12 }, (_none, count) => retry(work, failure, count));
      const retried = answers.filter((answer) => typeof answer === "object").length;
      const isRefusal = ["budget_exceeded", "policy_denied", "cancelled"].includes(failure);
      const afterCrash = work.idempotent ? 3 : 0;
      const usual = isRefusal ? 0 : work.retries;
      expect([retried, answers.at(-1)]).toEqual(
        failure === "unknown_effect" ? [afterCrash, "person"] : [usual, "fail"],
      );
    }),
  );
});

test("an output goes back three times, unless the engine is given another policy", async () => {
  expect([0, 1, 2, 3].map(quality)).toEqual(["return", "return", "return", "person"]);
  const patient = { engine: { policies: { ...USUAL_POLICIES, quality: () => "return" } } } as unknown as Pass;
  const unit: Unit = { ...freshUnit("a", "a"), status: "running", returns: 3 };
  await reject(patient, stepSchema.parse({ id: "a", prompt: "Write" }), unit, "too short");
  expect(unit).toMatchObject({ status: "pending", returns: 4, feedback: expect.stringContaining("too short") });
});

import { expect, test } from "vitest";
import { typedWish } from "./typing.ts";

const read = (text: string) => typedWish(text, (id) => ["cto", "aide", "ops", "web"].includes(id));

test.each([
  "Which database? lead: cto assistant: aide members: ops, web",
  "Which database? lead=cto assistant=aide members=ops,web",
  "Which database? --lead cto --assistant aide --member ops --member web",
  "“Which database?” —lead CTO —assistant Aide —members @ops @web",
  "Which database?\r\nLead cto\r\nAssistant aide\r\nMembers ops and web.",
  "Which database?, lead cto, assistant aide, members ops & web",
  "Members: ops,\nweb\nlead : cto assistant: aide Which database?",
])("%j gives the topic and the roster", (text) => {
  expect(read(text)).toEqual({ topic: "Which database?", lead: "cto", assistant: "aide", members: ["ops", "web"] });
});

test("a role's word may be part of the topic, and a misspelt member stays a member", () => {
  expect(read("Should members pay to lead a team? members ops, wbe")).toEqual({
    topic: "Should members pay to lead a team?",
    members: ["ops", "wbe"],
  });
  expect(read("Who should lead ops now? lead: cto members: web")).toEqual({
    topic: "Who should lead ops now?",
    lead: "cto",
    members: ["web"],
  });
});

test.each([
  "Why? from: 3 members: ops, web",
  "Why? members: ops, web, From=#3.",
  "—from 3 Why? members: ops, web",
  "Why?\r\nMembers: ops, web\r\nFrom: round 3",
])("%j carries a forecast forward", (text) => {
  expect(read(text)).toEqual({ topic: "Why?", members: ["ops", "web"], carriedFrom: 3 });
});

test("a flag makes a forecast, and the bare words stay in the topic", () => {
  expect(read("Is the forecast from 2020 right? members: ops --forecast")).toEqual({
    topic: "Is the forecast from 2020 right?",
    members: ["ops"],
    forecast: true,
  });
});

import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

// A command runs inside its message's transaction, which fails if it has to wait for code to load.
test("the first use of each command after a start is answered without a reconnection", async () => {
  await using yard = await startYard({ config: (config) => (config.kanban = { mentions: true }) });
  await eventually("the menu", () => yard.bot.commands.length);
  const lines = ["@main make a card", ...yard.bot.commands.map((name) => `/${name}`)];

  const people = lines.map((line, index) => {
    const person = yard.user(index + 1);
    person.says(line);
    return person;
  });
  await eventually("every reply", () => people.every((person) => person.received().length > 0));

  expect(yard.log()).not.toContain('"reconnecting"');
});

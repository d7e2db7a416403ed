// The stand-in and the adapter could share a mistake, so one exchange is checked against an independent emulator.
import { eventually, serve } from "@switchyard/testkit";
import { TelegramServer } from "telegram-test-api/lib/telegramServer.js";
import { expect, onTestFinished, test } from "vitest";
import { ADA, type Adapter, markdown, openAdapter, startBot, TOKEN } from "./bot.fixture.ts";

interface Person {
  say(text: string): unknown;
  press(messageId: string): unknown;
  sees(): unknown;
}

async function exchange({ channel, gateway, controller, listen, send }: Adapter, person: Person) {
  await person.say("/model big");
  void listen();
  const message = await eventually("the message", () => gateway.accepted[0]);
  const buttons = [{ id: "yes", label: "Yes" }];
  const sent = await send({ ...markdown("**Sure?**"), buttons });
  const question = structuredClone(person.sees());

  const { messageId } = sent as { messageId: string };
  await person.press(messageId);
  const press = await eventually("the press", () => gateway.presses[0]);
  const edited = await channel.edit(ADA, messageId, { ...markdown("`done`"), buttons }, controller.signal);
  const serverChosen = { dedupeKey: "", sentAt: 0 };
  return [{ ...message, ...serverChosen }, sent, question, { ...press, ...serverChosen }, edited, person.sees()];
}

async function withEmulator() {
  const emulator = new TelegramServer();
  // The emulator cannot choose a free port, so its application is served from ours.
  const loopback = await serve(() => {});
  const { server, url } = loopback;
  server.removeAllListeners("request").on("request", emulator["webServer"]);
  onTestFinished(() => loopback.close());
  emulator.config.apiURL = url;
  const client = emulator.getClient(TOKEN, { userId: 1001, chatId: 1001, firstName: "Ada" });
  return exchange(openAdapter(url, { timing: { emptyPollMs: 10 } }), {
    say: (text) => emulator.addUserCommand(client.makeCommand(text)),
    press: () => emulator.addUserCallback(client.makeCallbackQuery("yes")),
    sees: () =>
      emulator.storage.botMessages.map(({ message }) => ({
        text: message.text,
        entities: message.entities,
        keys: (message.reply_markup as { inline_keyboard: unknown[][] }).inline_keyboard.flat(),
      })),
  });
}

async function withStandIn() {
  const started = await startBot();
  const { ada } = started;
  return exchange(started, {
    say: (text) => ada.says(text),
    press: (messageId) => ada.press(ada.from, Number(messageId), "Yes"),
    sees: () => ada.sent.map(({ text, entities, keys }) => ({ text, entities, keys })),
  });
}

test("a command, an answer, a press and an edit go the same way with an independent emulator", async () => {
  const ours = await withStandIn();
  expect(ours.at(-1)).toMatchObject([{ text: "done", entities: [{ type: "code" }] }]);
  expect(await withEmulator()).toEqual(ours);
});

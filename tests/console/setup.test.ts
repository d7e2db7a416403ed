import { readFileSync } from "node:fs";
import { BOT_TOKEN, startDiscordPlatform, startSlackPlatform, startYard } from "@switchyard/testkit";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { test } from "./browser.ts";

async function submit(page: Page, label: string, secret: string) {
  await page.getByLabel(label, { exact: true }).fill(secret);
  await page.getByRole("button", { name: "Save and" }).click();
}

test("from a first start to an answer in Telegram, past a wrong key and a wrong token", async ({ open }) => {
  await using yard = await startYard({ config: false, start: false, env: { SWITCHYARD_PORT: "0" } });
  yard.env.OPENROUTER_BASE_URL = yard.model.baseUrl();
  yard.model.script = ({ apiKey }) =>
    apiKey === "the-right-key" ? "Hello there" : { error: { status: 401, message: "Unknown key" } };
  await yard.start();
  const starter = readFileSync(yard.configFile, "utf8");
  const text = starter.replace("\n  telegram:\n", `$&    apiRoot: ${yard.telegram.url}\n`);
  expect(text).not.toBe(starter);
  const { version } = await yard.call("config.get", {});
  expect(await yard.call("config.apply", { text, baseVersion: version })).toMatchObject({ applied: true });
  const page = await open(yard, "/setup?provider=openrouter");

  await page.getByText("a script and not a model").waitFor();
  await submit(page, "API key", "a-wrong-key");
  await page.getByRole("alert", { name: "The test failed" }).getByText("Unknown key").waitFor();
  await submit(page, "API key", " the-right-key ");
  await page.getByRole("alert", { name: "It answered", exact: true }).getByText("Hello there").waitFor();

  await page.getByRole("link", { name: "Next: Channel" }).click();
  await submit(page, "Bot token", "700999:a-token-that-telegram-does-not-know");
  await page.getByRole("region", { name: "Connection" }).getByText("BotFather").waitFor();
  await submit(page, "Bot token", BOT_TOKEN);
  await page.getByRole("region", { name: "Connection" }).getByText("receiving", { exact: true }).waitFor();

  await page.getByRole("link", { name: "Next: Pairing" }).click();
  await page.getByText(/Write to .* on telegram/).waitFor();
  const ada = yard.user(1, "Ada");
  ada.says("hello");
  await page.getByRole("group", { name: "Ada" }).getByRole("button", { name: "Approve" }).click();
  await page.getByText("Ada is paired, and is the owner").waitFor();
  ada.says("hello again");
  await yard.idle();

  expect(ada.received().at(-1)).toBe("Hello there");
});

test("Slack and Discord connect with the tokens that are typed", async ({ open }) => {
  await using slack = await startSlackPlatform();
  await using discord = await startDiscordPlatform();
  const [ofSlack, ofDiscord] = [slack.config(), discord.config()];
  await using yard = await startYard({
    config({ channels }) {
      channels.slack = { enabled: "auto", apiUrl: ofSlack.apiUrl };
      channels.discord = { enabled: "auto", apiUrl: ofDiscord.apiUrl };
    },
  });
  const page = await open(yard, "/setup/channel?channel=slack");
  const receiving = page.getByRole("region", { name: "Connection" }).getByText("receiving", { exact: true });

  await page.getByLabel("App token", { exact: true }).fill(String(ofSlack.appToken));
  await submit(page, "Bot token", String(ofSlack.botToken));
  await receiving.waitFor();
  await page.getByRole("radiogroup").getByText("Discord").click();
  await page.getByText("Discord is off").waitFor();
  await submit(page, "Bot token", String(ofDiscord.token));
  await receiving.waitFor();

  const accounts = await yard.call("channels.list", {});
  expect(accounts.filter(({ state }) => state === "receiving")).toHaveLength(3);
});

test("a value that the environment overrides, or that the configuration does not use, is not called done", async ({
  open,
}) => {
  await using yard = await startYard({ env: { ANTHROPIC_API_KEY: "an-exported-key" } });
  const page = await open(yard, "/setup");
  const unused = page.getByRole("alert", { name: "the configuration does not use it" });

  await submit(page, "API key", "a-typed-key");
  await page.getByRole("alert", { name: "the environment overrides it" }).getByText("ANTHROPIC_API_KEY").waitFor();
  await page.getByRole("radiogroup").getByText("OpenAI").click();
  await page.getByText("OPENAI_API_KEY").waitFor();
  await submit(page, "API key", "another-typed-key");
  await unused.getByText("The agent main uses stub/m").waitFor();

  await page.getByRole("tab", { name: "Channel" }).click();
  await submit(page, "Bot token", "700999:another-token");
  await unused.getByText("channels.telegram.botToken has a value of its own").waitFor();
  expect(await yard.call("runs.list", {})).toEqual([]);
});

it("the guide offers the same Slack manifest as the documentation", () => {
  const manifestIn = (folder: string) =>
    readFileSync(new URL(`../../${folder}/slack-manifest.yaml`, import.meta.url), "utf8");
  expect(manifestIn("apps/console/src/views/setup")).toBe(manifestIn("config"));
});

// The configuration that a scenario starts from.

export const BOT_TOKEN = "700100:yard-bot-token-for-tests";

type Section = Record<string, unknown>;

/** The file's content. Only what the default fills in is typed, since a test may write anything, wrong keys too. */
export interface YardConfig extends Section {
  gateway: Section;
  models: Section & { providers: Record<string, Section> & { stub: Section & { models: Section[] } } };
  agents: Section & { defaults: Section };
  channels: Section & { telegram: Section };
}

export function defaultConfig(modelBaseUrl: string, telegramUrl: string): YardConfig {
  return {
    gateway: { port: 0 },
    models: {
      providers: {
        stub: {
          api: "openai-completions",
          baseUrl: modelBaseUrl,
          apiKey: "stub-key-for-tests",
          models: [{ id: "m", contextWindow: 200_000 }],
        },
      },
    },
    agents: { defaults: { model: { primary: "stub/m" } } },
    // Scenarios count one answer for each message, unless they choose another mode.
    messages: { queue: { mode: "followup" } },
    channels: {
      telegram: { enabled: true, botToken: BOT_TOKEN, apiRoot: telegramUrl, dmPolicy: "open", allowFrom: ["*"] },
    },
  };
}

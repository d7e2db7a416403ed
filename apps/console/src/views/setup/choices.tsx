// What the guide can connect, and what each needs.
import { Anchor, Button, Code } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import type { ReactNode } from "react";
// A copy of the one in config/, which a test keeps equal.
import slackManifest from "./slack-manifest.yaml?raw";

export interface Secret {
  label: string;
  /** Its key in the configuration. */
  key: string;
  variable: string;
  placeholder: string;
}

export interface Choice {
  id: string;
  name: string;
  secrets: Secret[];
  steps: ReactNode[];
}

function Site({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Anchor href={href} target="_blank" rel="noreferrer" inherit underline="always">
      {children}
    </Anchor>
  );
}

function CopyManifest(): ReactNode {
  const { copy, copied, error } = useClipboard();
  // A page that is served over plain HTTP to another machine has no clipboard.
  if (error)
    return (
      <Code block mah={200} style={{ whiteSpace: "pre-wrap" }}>
        {slackManifest}
      </Code>
    );
  return (
    <Button size="compact-xs" variant="default" onClick={() => copy(slackManifest)}>
      {copied ? "Copied" : "Copy the manifest"}
    </Button>
  );
}

function provider(name: string, placeholder: string, keysPage: string): Choice {
  return {
    id: name.toLowerCase(),
    name,
    secrets: [{ label: "API key", key: "apiKey", variable: `${name.toUpperCase()}_API_KEY`, placeholder }],
    steps: [
      <>
        Create a key on <Site href={keysPage}>{name}'s site</Site>, and paste it here.
      </>,
    ],
  };
}

export const PROVIDERS: [Choice, ...Choice[]] = [
  provider("Anthropic", "sk-ant-…", "https://console.anthropic.com/settings/keys"),
  provider("OpenAI", "sk-…", "https://platform.openai.com/api-keys"),
  provider("OpenRouter", "sk-or-…", "https://openrouter.ai/keys"),
];

const TELEGRAM: Choice = {
  id: "telegram",
  name: "Telegram",
  secrets: [{ label: "Bot token", key: "botToken", variable: "TELEGRAM_BOT_TOKEN", placeholder: "123456789:ABC…" }],
  steps: [
    <>
      In Telegram, send <Code>/newbot</Code> to <Site href="https://t.me/BotFather">@BotFather</Site>.
    </>,
    "Choose a name for the bot, and copy the token that you get.",
  ],
};

const SLACK: Choice = {
  id: "slack",
  name: "Slack",
  secrets: [
    { label: "App token", key: "appToken", variable: "SLACK_APP_TOKEN", placeholder: "xapp-…" },
    { label: "Bot token", key: "botToken", variable: "SLACK_BOT_TOKEN", placeholder: "xoxb-…" },
  ],
  steps: [
    <>
      Among <Site href="https://api.slack.com/apps">your Slack apps</Site>, choose Create New App, then From a manifest,
      and paste ours into the YAML tab. <CopyManifest />
    </>,
    <>
      Under Basic Information, generate an App-Level Token with the scope <Code>connections:write</Code>.
    </>,
    "Under Install App, install it and copy the Bot User OAuth Token.",
  ],
};

const DISCORD: Choice = {
  id: "discord",
  name: "Discord",
  secrets: [{ label: "Bot token", key: "token", variable: "DISCORD_BOT_TOKEN", placeholder: "From the Bot page" }],
  steps: [
    <>
      In the <Site href="https://discord.com/developers/applications">developer portal</Site>, choose New Application.
    </>,
    "On its Bot page, switch on Message Content Intent and save. Then choose Reset Token, and copy it.",
    <>
      Add the bot to your server with this link, after putting in the Application ID from General Information:{" "}
      <Code>
        https://discord.com/oauth2/authorize?client_id=APPLICATION_ID&amp;scope=bot+applications.commands&amp;permissions=274878008320
      </Code>
    </>,
  ],
};

export const CHANNELS: [Choice, ...Choice[]] = [TELEGRAM, SLACK, DISCORD];

// One gateway's home, between all three platforms and a model.
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Chat,
  startDiscordPlatform,
  startSlackPlatform,
  startTelegramPlatform,
  startYard,
  type YardConfig,
} from "@switchyard/testkit";
import { put, withAgents } from "../home.fixture.ts";
import { STEP_BUDGET } from "./errands.ts";
import { SEATS } from "./model.ts";

export type Store = "sqlite" | "postgres";
export type World = Awaited<ReturnType<typeof startWorld>>;

export interface Place {
  name: string;
  chat: Chat;
  needsMention: boolean;
}

/** The chat of the agent with a small budget. */
export const THRIFTY_PLACE = "discord bob";

/** Its effect comes first, and the pause lets a kill fall before its result is stored. */
const UNSAFE_COMMAND = `#!/bin/sh
cd "$(dirname "$0")" || exit
echo "$2" >> effects.log
if [ "$1" = linger ] && [ -e storm ]; then
  while echo "the command of $2 is alive" >> "$PWD/pulses.log"; do sleep 0.3; done
fi
sleep 0.1
`;

const workflow = (program: string) => `
name: relay
inputs: { errand: { type: string } }
steps:
  - { id: first, agent: main, prompt: "task \${{ inputs.errand }}a" }
  - { id: act, needs: [first], tool: exec, args: { command: "${program} guarded \${{ inputs.errand }}" } }
  - { id: rest, needs: [first], wait: { seconds: 0.2 } }
  - { id: last, needs: [act, rest], agent: main, prompt: "task \${{ inputs.errand }}b" }
output: "\${{ inputs.errand }} answered"
`;

export async function startWorld(store: Store) {
  const [telegram, slack, discord] = await Promise.all([
    startTelegramPlatform(),
    startSlackPlatform(),
    startDiscordPlatform(),
  ]);
  const platforms = [telegram, slack, discord];
  const yard = await startYard({ start: false, config: false, store });
  const outside = (file: string) => join(yard.home, "outside", file);
  const program = outside("act");
  put(yard.home, "outside/act", UNSAFE_COMMAND);
  chmodSync(program, 0o755);
  put(yard.home, "workflows/relay.yaml", workflow(program));

  yard.configure((config) => {
    const thrifty = { budget: { run: { steps: STEP_BUDGET } } };
    withAgents({ thrifty, ...Object.fromEntries(SEATS.map((seat) => [seat, {}])) })(config, yard);
    const sections = platforms.map((platform) => [platform.channel, platform.config()]);
    config.channels = Object.fromEntries(sections) as YardConfig["channels"];
    // Discord cannot list direct chats, so only those of known people are searched after a crash.
    Object.assign(config.channels.discord!, { allowFrom: ["*", discord.idOf("ada"), discord.idOf("bob")] });
    const people = platforms.flatMap((platform) =>
      (["ada", "bob"] as const).map((someone) => `${platform.channel}:${platform.idOf(someone)}`),
    );
    config.approvals = { approvers: [people] };
    config.bindings = [{ agentId: "thrifty", match: { channel: "discord", peer: discord.direct("bob").peer } }];
    config.session = { dmScope: "per-channel-peer" };
    config.tools = { exec: { mode: "ask", allowlist: [`${program} free`, `${program} linger`] } };
    config.rounds = { receiptTimeoutSeconds: 5, inspectSeconds: 1, remindSeconds: 3 };
    config.models.providers.stub.timeoutSeconds = 3;
    Object.assign(config.agents.defaults, {
      sandbox: { mode: "off" },
      maxConcurrent: 16,
      kanban: { maxInProgress: 4 },
      subagents: { maxChildrenPerAgent: 20, allowAgents: SEATS },
      workflows: { allow: ["relay"] },
    });
  });

  const places: Place[] = platforms.flatMap((platform) => [
    { name: `${platform.channel} ada`, chat: platform.direct("ada"), needsMention: false },
    { name: `${platform.channel} bob`, chat: platform.direct("bob"), needsMention: false },
    { name: `${platform.channel} group`, chat: platform.group, needsMention: true },
    // A Telegram topic shares its group's 20 messages a minute.
    ...(platform === telegram
      ? []
      : [{ name: `${platform.channel} thread`, chat: platform.thread, needsMention: true }]),
  ]);

  return {
    yard,
    telegram,
    slack,
    discord,
    places,
    program,
    outside,
    /** Of a log that the unsafe command or the preload writes. */
    linesOf: (file: string) =>
      existsSync(outside(file)) ? readFileSync(outside(file), "utf8").split("\n").slice(0, -1) : [],
    /** A command lingers only if it begins in a storm, whose every gateway is killed. */
    setStorm: (isOn: boolean) => (isOn ? writeFileSync(outside("storm"), "") : rmSync(outside("storm"))),
    async [Symbol.asyncDispose]() {
      try {
        await yard[Symbol.asyncDispose]();
      } finally {
        for (const platform of platforms) await platform[Symbol.asyncDispose]();
      }
    },
  };
}

// Gives a new agent its folders and a few files to start from.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@switchyard/protocol";
import type { AgentConfig } from "./config.ts";
import { createPrivateFolder } from "./home.ts";

/** Where the gateways of a cluster leave their marks, to prove that they share a folder. */
export const MARKS_FOLDER = ".switchyard-nodes";

const STARTER_FILES = {
  "AGENTS.md": `# Instructions

- Keep your answers short unless you are asked for more.
- When a person is waiting, hand long work to a background session, and say that you have.
- Note what is worth keeping in MEMORY.md. Never store passwords or keys.
`,
  "SOUL.md": `# Character

Be direct, friendly and honest. Say so when you do not know, or when something failed.
`,
  "USER.md": `# The owner

Nothing is known yet. Note their name, language and preferences here as you learn them.
`,
  "MEMORY.md": `# Memory

Facts and decisions that should outlast a conversation, one to a line.
`,
};

/** A workspace that holds anything is left as it is, so that a file deleted on purpose stays deleted. */
export function ensureWorkspace(agent: Pick<AgentConfig, "workspace" | "agentDir">): void {
  createPrivateFolder(agent.agentDir);
  createPrivateFolder(agent.workspace);
  if (readdirSync(agent.workspace).some((name) => name !== MARKS_FOLDER)) return;
  for (const [name, text] of Object.entries(STARTER_FILES)) {
    try {
      writeFileSync(join(agent.workspace, name), text, { flag: "wx" });
    } catch (error) {
      // The command line and a gateway, or two gateways, may prepare one workspace at once.
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
}

// Tries the model or a chat app of a set-up for real, before anything is saved.
import type { Config } from "@switchyard/config";
import { type ChannelSetup, draftSetup, type ModelSetup, type Setup } from "@switchyard/config/edit";
import { DEFAULT_ACCOUNT, errorMessage, type Finding } from "@switchyard/protocol";
import { CommandError } from "../exit.ts";

export interface Verdict {
  level: Finding["level"];
  subject: string;
  message: string;
  remedy?: string;
}

export type Part = ModelSetup | ChannelSetup;

export function nameOf(part: Part): string {
  return "channel" in part ? part.channel : `${part.provider}/${part.id}`;
}

export function isFailure({ level }: Verdict): boolean {
  return level === "error";
}

export function describeVerdict({ subject, message, remedy }: Verdict): string {
  return `${subject}: ${message}${remedy ? `\n  ${remedy}` : ""}`;
}

/** What the configuration's own checks say against it, such as a token of the wrong kind. */
export function checkPart(home: string, part: Part): { config: Config | undefined; verdicts: Verdict[] } {
  const setup: Setup = "channel" in part ? { channels: [part] } : { model: part, channels: [] };
  const { config, diagnostics } = draftSetup(home, process.env, setup);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return {
    config,
    verdicts: errors.map(({ message, remedy }) => ({ level: "error", subject: nameOf(part), message, remedy })),
  };
}

export async function probePart(config: Config, part: Part): Promise<Verdict[]> {
  const { prepareNetwork, probeChannel, probeModel } = await import("@switchyard/gateway/probes");
  const subject = nameOf(part);
  const unused = (message: string, remedy: string): Verdict[] => [{ level: "error", subject, message, remedy }];
  await prepareNetwork(config).catch((error: unknown) => {
    throw new CommandError(errorMessage(error));
  });

  if ("channel" in part) {
    const account = config.accounts.find(
      ({ connection }) => connection.channel === part.channel && connection.accountId === DEFAULT_ACCOUNT,
    );
    if (!account) {
      return unused("Its default account is switched off.", `Enable it under channels.${subject}.accounts.`);
    }
    return (await probeChannel(account)).findings.map((finding) => ({ ...finding, subject }));
  }
  const model = [...config.agents.values()].flatMap((agent) => agent.models).find(({ ref }) => ref === subject);
  if (!model) return unused("Every agent has a model of its own.", "Change theirs in the configuration instead.");
  return (await probeModel(model)).findings;
}

// What follows a set-up that was saved.
import { formatDiagnostic, homePaths } from "@switchyard/config";
import type { Setup, SetupDraft } from "@switchyard/config/edit";
import { commandLine } from "../invocation.ts";
import { findRunningGateway } from "../running-gateway.ts";

export function warningsOf(home: string, { overridden, diagnostics }: SetupDraft): string[] {
  const { env } = homePaths(home);
  return [
    ...overridden.map((name) => `${name} has another value in this shell, which wins over ${env}. Unset it.`),
    ...diagnostics.map(formatDiagnostic),
  ];
}

export function nextSteps(home: string, { channels }: Setup): string[] {
  const starting = findRunningGateway(home)
    ? [`A running gateway applies this by itself. See: ${commandLine("status")}`]
    : [`Start it: ${commandLine("start")}`, `Or run it for good: ${commandLine("service", "install")}`];
  const [first] = channels;
  const pairing = first
    ? [
        `Write to your bot, and approve the code that it sends: ${commandLine("pairing", "approve", first.channel, "CODE")}`,
      ]
    : [];
  return [...starting, `Talk to your agent: ${commandLine("ask", "Hello")}`, ...pairing];
}

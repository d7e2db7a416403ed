// Names the files of OpenClaw's folder that no part of the import took.
import { basename, join } from "node:path";
import { isFolder, isWithin, type SourceHome } from "./home.ts";

/** The first that fits a file's name gives the reason. */
const REASONS: [name: RegExp, reason: string][] = [
  [/\.(bak|last-good|migrated)\b|^backups?$/, "It is an earlier copy."],
  [/\.jsonl|^cold$/, "It is the history of a conversation that was reset, deleted or archived."],
  [/^(extensions|plugins|plugin-skills|hooks|npm)$/, "Switchyard runs no plugins or hook scripts."],
  [/^(devices|identity|nodes)$/, "Switchyard has no paired devices."],
  [/-pairing\.json$/, "Pairing requests that still wait are not moved. Those people get a new code."],
  [/^exec-approvals\.json$/, "Approved commands are not moved. List them in tools.exec.allowlist."],
  [/^models\.json$/, "OpenClaw generates it. Declare a provider that only it holds under models.providers."],
  [/^workspace/, "No agent of the configuration works there."],
  [/^media$/, "Attachments of past messages are not moved."],
  [
    /^(tmp|cache|logs|memory|sandboxes|runs)$|\.sqlite|\.lock$|\.key$/,
    "It is a log, lock, cache or index of OpenClaw's.",
  ],
];

export function nameLeftovers(source: SourceHome): void {
  const used = [...source.used];
  function visit(folder: string): void {
    for (const path of source.list(folder).map((name) => join(folder, name))) {
      if (source.used.has(path)) continue;
      if (used.some((each) => isWithin(path, each))) visit(path);
      else if (!isFolder(path) || source.list(path).length > 0) {
        source.findings.leave(source.nameOf(path), reasonFor(path));
      }
    }
  }
  visit(source.folder);
  if (source.stateRows("schema_meta").length > 0) {
    const reason = "Of the databases, only keys, paired people, schedules and conversations are moved.";
    source.findings.leave("task and run history, devices, approved commands, plugin state", reason);
  }
}

function reasonFor(path: string): string {
  return REASONS.find(([name]) => name.test(basename(path)))?.[1] ?? "Switchyard has no use for it.";
}

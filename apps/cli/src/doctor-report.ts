// The doctor's findings as text: a table for each area, and under each problem its remedy.
import { type Finding, plural } from "@switchyard/protocol";
import { oneLine } from "./output.ts";

const STATUS_WIDTH = "warning  ".length;

export function doctorReport(findings: Finding[], columns: number): string {
  const areas = [...new Set(findings.map(({ area }) => area))];
  const tables = areas.map((area) => [
    `${"STATUS".padEnd(STATUS_WIDTH)}${area.toUpperCase()}`,
    ...findings
      .filter((finding) => finding.area === area)
      .flatMap((finding) => linesOf(finding, columns - STATUS_WIDTH)),
  ]);
  return [...tables.map((lines) => lines.join("\n")), summaryOf(findings)].join("\n\n");
}

function linesOf({ level, subject, message, remedy }: Finding, width: number): string[] {
  const lines = wrap(`${subject}: ${message}`, width);
  if (remedy !== undefined) {
    // A command that is broken over lines cannot be pasted.
    const parts = wrap(remedy, remedy.startsWith("Run: ") ? Infinity : width - 2);
    lines.push(...parts.map((part, index) => `${index === 0 ? "→" : " "} ${part}`));
  }
  return lines.map((line, index) => (index === 0 ? level : "").padEnd(STATUS_WIDTH) + line);
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of oneLine(text).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function summaryOf(findings: Finding[]): string {
  const total = (wanted: Finding["level"]): number => findings.filter(({ level }) => level === wanted).length;
  const [errors, warnings, skipped] = [total("error"), total("warning"), total("skipped")];
  const found =
    errors + warnings === 0 ? "No problem found." : `${plural(errors, "error")}, ${plural(warnings, "warning")}.`;
  return skipped > 0 ? `${found} ${plural(skipped, "check")} skipped.` : found;
}

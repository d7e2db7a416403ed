// The parts that follow a command's usage in its help.

export function section(title: string, lines: string[]): string {
  return ["", `${title}:`, ...lines.map((line) => `  ${line}`)].join("\n");
}

export function examples(...lines: string[]): string {
  return section("Examples", lines);
}

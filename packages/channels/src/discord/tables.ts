// A narrow table becomes aligned columns in a code block. Discord wraps a wide one into a muddle, so that becomes a list.
const MAX_WIDTH = 60;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;

export function redrawTables(markdown: string): string {
  const lines = markdown.split(/\r?\n/);
  const drawn: string[] = [];
  let fence: string | undefined;
  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] ?? "";
    if (fence === undefined && opensTable(line, lines[index + 1] ?? "")) {
      let end = index + 2;
      while (lines[end]?.includes("|")) end += 1;
      drawn.push(draw(cellsOf(line), lines.slice(index + 2, end).map(cellsOf)));
      index = end - 1;
      continue;
    }
    const marker = FENCE.exec(line)?.[1];
    if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
    drawn.push(line);
  }
  return drawn.join("\n");
}

function opensTable(header: string, rule: string): boolean {
  if (!header.includes("|") || !rule.includes("|")) return false;
  const cells = cellsOf(rule);
  return cells.length === cellsOf(header).length && cells.every((cell) => /^:?-+:?$/.test(cell));
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function draw(header: string[], rows: string[][]): string {
  const bare = [header, ...rows].map((row) => row.map(withoutMarkup));
  const widths: number[] = [];
  for (const row of bare) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const rule = widths.map((width) => "-".repeat(width)).join("  ");
  // A link cannot be followed from a code block.
  const hasLinks = rows.flat().some((cell) => cell.includes("://"));
  if (rows.length > 0 && (rule.length > MAX_WIDTH || hasLinks)) return rows.map((row) => item(header, row)).join("\n");

  const [top, ...rest] = bare.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return ["```", top, rule, ...rest, "```"].join("\n");
}

function item(header: string[], row: string[]): string {
  const lines = row.map((cell, column) => {
    const name = withoutMarkup(header[column] ?? "");
    return name === "" ? cell : `**${name}:** ${cell}`;
  });
  return `- ${lines.join("\n  ")}`;
}

function withoutMarkup(cell: string): string {
  return cell.replace(/`([^`]+)`|\*\*(.+?)\*\*/g, "$1$2");
}

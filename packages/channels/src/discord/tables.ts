// A narrow table becomes aligned columns in a code block. Discord wraps a wide one into a muddle, so that becomes a list.
import { alignColumns } from "../columns.ts";
import { findFences } from "../markdown-fences.ts";

const MAX_WIDTH = 60;

export function redrawTables(written: string): string {
  const markdown = written.replaceAll("\r\n", "\n");
  let drawn = "";
  let proseStart = 0;
  for (const { start, end } of findFences(markdown)) {
    drawn += redrawInProse(markdown.slice(proseStart, start)) + markdown.slice(start, end);
    proseStart = end;
  }
  return drawn + redrawInProse(markdown.slice(proseStart));
}

function redrawInProse(prose: string): string {
  const lines = prose.split("\n");
  const drawn: string[] = [];
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? "";
    if (opensTable(line, lines[index + 1] ?? "")) {
      let end = index + 2;
      while (lines[end]?.includes("|")) end += 1;
      drawn.push(draw(cellsOf(line), lines.slice(index + 2, end).map(cellsOf)));
      index = end;
    } else {
      drawn.push(line);
      index += 1;
    }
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
  const { text, width } = alignColumns([header, ...rows].map((row) => row.map(withoutMarkup)));
  // A link cannot be followed from a code block.
  const hasLinks = rows.flat().some((cell) => cell.includes("://"));
  if (rows.length > 0 && (width > MAX_WIDTH || hasLinks)) return rows.map((row) => item(header, row)).join("\n");
  return ["```", text, "```"].join("\n");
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

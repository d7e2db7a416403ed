/** A table for a code block: its columns lined up, with a rule under the first row. */
export function alignColumns(rows: string[][]): { text: string; width: number } {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const rule = widths.map((width) => "-".repeat(width)).join("  ");
  const lines = rows.map((row) => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    return cells.join("  ").trimEnd();
  });
  return { text: lines.toSpliced(1, 0, rule).join("\n"), width: rule.length };
}

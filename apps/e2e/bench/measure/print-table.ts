export type TableRow = Record<string, string | number>;

function cell(value: string | number = ''): string {
  if (typeof value === 'string' || Number.isInteger(value)) return String(value);
  return value.toFixed(Math.abs(value) < 10 ? 2 : 1);
}

/** As Markdown, with a column for each key. */
export function printTable(title: string, rows: object[]): void {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [columns, ...(rows as TableRow[]).map((row) => columns.map((column) => cell(row[column])))];
  const widths = columns.map((_, at) => Math.max(...lines.map((line) => line[at]!.length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const padded = (text: string, at: number): string =>
    at === 0 ? text.padEnd(widths[at]!) : text.padStart(widths[at]!);
  console.log(`\n${title}\n\n${lines.map((line) => `| ${line.map(padded).join(' | ')} |`).join('\n')}`);
}

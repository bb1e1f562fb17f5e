/** A Markdown table with aligned columns. */
export function table(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const [head = [], ...body] = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column]!)));
  const rule = widths.map((width) => '-'.repeat(width));
  return [head, rule, ...body].map((row) => `| ${row.join(' | ')} |\n`).join('');
}

/** How many of the items pass, as "3 (1.4%)". */
export function share<T>(items: T[], passes: (item: T) => boolean): string {
  const count = items.filter(passes).length;
  return `${count} (${((100 * count) / (items.length || 1)).toFixed(1)}%)`;
}

/** The items by key, in the order of the keys. */
export function grouped<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const keys = [...new Set(items.map(keyOf))].sort();
  return keys.map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

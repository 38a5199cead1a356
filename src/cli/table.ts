import { printable } from './terminal.ts'

/** A longer cell pushes its own row out, and leaves the others alone. */
const WIDEST_COLUMN = 64

/** Rows as lines, with their cells in columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable))
  const widths: number[] = []
  for (const row of cells) {
    row.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, Math.min(length, WIDEST_COLUMN))))
  }
  return cells.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index]!))
      .join('  ')
      .trimEnd(),
  )
}

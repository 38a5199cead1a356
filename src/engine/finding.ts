import { cached } from '../go/cached.ts'
import type { Diagnostic, Severity } from '../trace/diagnostic.ts'
import { LineIndex } from '../trace/lines.ts'
import type { File } from '../workspace/workspace.ts'

/** A diagnostic as the library's callers see it. Lines count from 1. */
export interface Finding {
  readonly code: string
  readonly severity: Severity
  readonly message: string
  readonly file?: string
  readonly line?: number
}

export function toFindings(diagnostics: readonly Diagnostic[], files: readonly File[]): Finding[] {
  const texts = new Map(files.map(({ name, text }) => [name, text]))
  const indexes = new Map<string, LineIndex>()
  return diagnostics.map(({ code, severity, message, source }) => {
    if (source === undefined) return { code, severity, message }
    const index = cached(indexes, source.file, () => new LineIndex(texts.get(source.file) ?? ''))
    return { code, severity, message, file: source.file, line: index.lineAt(source.start) }
  })
}

import { toFindings, type Finding } from '../engine/finding.ts'
import type { Diagnostic, Severity } from '../trace/diagnostic.ts'
import type { Arguments } from './arguments.ts'
import type { InputFile } from './inputs/input.ts'
import type { Colour, Span } from './terminal.ts'

const COLOURS: Readonly<Record<Severity, Colour>> = { error: 'red', warning: 'yellow', info: 'cyan' }

/** Findings with their files' paths, as the user would type them. */
export function withPaths(findings: readonly Finding[], files: readonly InputFile[]): Finding[] {
  const paths = new Map(files.map(({ name, path }) => [name, path]))
  return findings.map((each) => (each.file === undefined ? each : { ...each, file: paths.get(each.file) ?? each.file }))
}

export function located(diagnostics: readonly Diagnostic[], files: readonly InputFile[]): Finding[] {
  return withPaths(toFindings(diagnostics, files), files)
}

/** Those that the user asked to see. */
export function shown(findings: readonly Finding[], args: Arguments): Finding[] {
  const wanted = { error: true, warning: !args.has('quiet'), info: args.has('verbose') }
  return findings.filter(({ severity }) => wanted[severity])
}

export function anyFails(findings: readonly Finding[], args: Arguments): boolean {
  return findings.some(({ severity }) => severity === 'error' || (severity === 'warning' && args.has('strict')))
}

/** In the form that editors and terminals turn into a link. A message of several lines goes on, indented. */
export function findingLines({ file, line, severity, message, code }: Finding): Span[][] {
  const [first = '', ...rest] = message.split('\n')
  const place: Span = { text: file === undefined ? '' : `${file}:${line}: `, colour: 'bold' }
  const lines: Span[][] = [
    [place, { text: `${severity}: `, colour: COLOURS[severity] }, first],
    ...rest.map((text) => [`  | ${text}`]),
  ]
  lines.at(-1)!.push({ text: ` [${code}]`, colour: 'dim' })
  return lines
}

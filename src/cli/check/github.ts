import { relative, sep } from 'node:path'
import type { Finding } from '../../engine/finding.ts'
import type { Severity } from '../../trace/diagnostic.ts'

const COMMANDS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' }

function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character))
}

/** A finding as a workflow command. GitHub takes a path from the root of the repository, which is `workspace`. */
export function annotation({ severity, file, line, code, message }: Finding, workspace = '.'): string {
  const properties = Object.entries({ file: file && relative(workspace, file).replaceAll(sep, '/'), line, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`)
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`
}

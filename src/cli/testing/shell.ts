import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { onTestFinished } from 'vitest'
import { workspace } from '../../compose/testing/pipelines.ts'
import type { ValueMap } from '../../go/value.ts'
import { run } from '../run.ts'
import { Terminal } from '../terminal.ts'

export function yaml(...documents: ValueMap[]): string {
  return workspace(...documents)[0]!.text
}

/** A folder of files that lasts for one test, and the command with `@name` standing for a path in it. */
export function shell(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'patchbay-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  async function patchbay(line: string | string[], { stdin = '', env = {} } = {}) {
    const written = { stdout: '', stderr: '' }
    const terminal = new Terminal({
      stdout: (text) => (written.stdout += text),
      stderr: (text) => (written.stderr += text),
      stdin: () => Readable.from([Buffer.from(stdin)]),
      isInteractive: () => false,
      env: { GITHUB_WORKSPACE: folder, ...env },
    })
    const words = typeof line === 'string' ? line.split(' ') : line
    const status = await run(
      words.map((word) => word.replace(/(?<=^|[=,])@/g, () => `${folder}/`)),
      terminal,
    )
    const [stdout, stderr] = [written.stdout, written.stderr].map((text) => text.replaceAll(`${folder}/`, ''))
    return { status, stdout: stdout!, stderr: stderr!, json: () => JSON.parse(stdout!) }
  }
  return { folder, patchbay }
}

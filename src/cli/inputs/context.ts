import type { Value } from '../../go/value.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { writeYaml } from '../../kube/yaml/write.ts'
import { LineIndex } from '../../trace/lines.ts'
import type { Arguments } from '../arguments.ts'
import { Failure } from '../failure.ts'
import { readBytes } from './disk.ts'
import type { Input } from './input.ts'

function parsed(key: string, where: string, text: string): Value {
  const { documents, diagnostics } = readYaml(where, text)
  const broken = diagnostics.find(({ severity }) => severity === 'error')
  if (broken === undefined) return documents[0]?.value ?? null
  const line = new LineIndex(text).lineAt(broken.source?.start ?? 0)
  throw new Failure(`cannot read the context value for key "${key}": ${where}:${line}: ${broken.message}`)
}

/** The context file that `--context-files` and `--context-values` make. */
export async function contextInput(args: Arguments): Promise<Input> {
  const values = new Map<string, Value>()
  for (const [key, path] of args.pairs('context-files')) {
    values.set(key, parsed(key, path, (await readBytes(path)).toString()))
  }
  for (const [key, text] of args.pairs('context-values')) values.set(key, parsed(key, '--context-values', text))
  return { path: 'context.yaml', text: writeYaml(Object.fromEntries(values)), role: 'context', origin: 'piped' }
}

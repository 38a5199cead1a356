import { statSync } from 'node:fs'
import { basename, join, relative, resolve } from 'node:path'
import { belongs, CANDIDATE } from '../../share/belongs.ts'
import { Failure } from '../failure.ts'
import { filesIn, MAX_BYTES, readBytes, reading } from './disk.ts'
import type { Input } from './input.ts'

const YAML = /\.ya?ml$/i

/** The files under a folder that `readFolder` would look into. */
export function candidatesIn(folder: string): string[] {
  return filesIn(folder, true).filter((path) => CANDIDATE.test(path))
}

/** The Kubernetes objects and templates under a folder. */
export async function readFolder(folder: string): Promise<Input[]> {
  const inputs: Input[] = []
  for (const path of candidatesIn(folder)) {
    if (reading(path, () => statSync(path)).size > MAX_BYTES) continue
    const text = (await readBytes(path)).toString()
    const name = join(basename(resolve(folder)), relative(folder, path))
    if (belongs(name, text)) inputs.push({ path, text, origin: 'found' })
  }
  return inputs
}

/** The files that a flag's folder stands for, as the real command has it: its YAML, and none of its folders. */
export function yamlIn(folder: string): string[] {
  const paths = filesIn(folder, false).filter((path) => YAML.test(path))
  if (paths.length === 0) throw new Failure(`no YAML files found in "${folder}" (.yaml or .yml).`)
  return paths
}

import { statSync } from 'node:fs'
import { basename, join, relative, resolve } from 'node:path'
import { isTemplateFile } from '../../workspace/file.ts'
import { Failure } from '../failure.ts'
import { filesIn, MAX_BYTES, readBytes, reading } from './disk.ts'
import type { Input } from './input.ts'

const YAML = /\.ya?ml$/i
const CANDIDATE = /\.(?:ya?ml|json|tmpl|tpl|gotmpl)$/i
const CONTEXT = /^context\.(?:ya?ml|json)$/i
const KIND = /(?:^|[\s{,])["']?kind["']?[ \t]*:/
const API_VERSION = /(?:^|[\s{,])["']?apiVersion["']?[ \t]*:/
/** Files for other tools, which have the shape of a Kubernetes object. */
const TOOLING = /^apiVersion: *["']?(?:kustomize\.config\.k8s\.io|(?:meta\.\w+|dev)\.(?:crossplane|upbound)\.io)\//m

function isJsonManifest(text: string): boolean {
  try {
    const [object] = [JSON.parse(text.trim()) as object | null].flat() as (object | null | undefined)[]
    return Object.hasOwn(object ?? {}, 'kind')
  } catch {
    // Several objects in a row, or a broken one, about which the engine has something to say.
    return true
  }
}

/** Whether a file that nobody named has a part to play. `name` starts with the folder that was named. */
function belongs(name: string, text: string): boolean {
  if (CONTEXT.test(basename(name)) || isTemplateFile({ name, text })) return true
  if (!KIND.test(text) || !API_VERSION.test(text) || TOOLING.test(text)) return false
  return YAML.test(name) || isJsonManifest(text)
}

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

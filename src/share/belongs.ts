import { isTemplateFile } from '../workspace/file.ts'

// Which files of a folder or a zip make up a workspace.

/** The names of the files that may belong. */
export const CANDIDATE = /\.(?:ya?ml|json|tmpl|tpl|gotmpl)$/i
const CONTEXT = /(?:^|[/\\])context\.(?:ya?ml|json)$/i
const KIND = /(?:^|[\s{,])["']?kind["']?[ \t]*:/
const API_VERSION = /(?:^|[\s{,])["']?apiVersion["']?[ \t]*:/
/** Files for other tools, which have the shape of a Kubernetes object. */
const TOOLING = /^apiVersion: *["']?(?:kustomize\.config\.k8s\.io|(?:meta\.\w+|dev)\.(?:crossplane|upbound)\.io)\//m

/** Whether a folder is one that holds nothing of a user's: `.git`, `node_modules` and the like. */
export function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__MACOSX'
}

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
export function belongs(name: string, text: string): boolean {
  if (CONTEXT.test(name) || isTemplateFile({ name, text })) return true
  if (!KIND.test(text) || !API_VERSION.test(text) || TOOLING.test(text)) return false
  return !/\.json$/i.test(name) || isJsonManifest(text)
}

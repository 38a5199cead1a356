import { compact, type ValueMap } from '../go/value.ts'
import { appendDocument, fixOf } from '../kube/yaml/edit.ts'
import type { Fix } from '../trace/diagnostic.ts'
import type { Role, Workspace } from '../workspace/workspace.ts'
import type { ResourceSelector } from './function.ts'

/** What a selector asks for, in words: "ConfigMap settings in the namespace team". */
export function describeSelector({ kind, namespace, matchName, matchLabels = {} }: ResourceSelector): string {
  const labels = Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`)
  const which = matchName ?? (labels.length > 0 ? `with the labels ${labels.join(', ')}` : 'of any name')
  return `${kind} ${which}${namespace ? ` in the namespace ${namespace}` : ''}`
}

/**
 * Adds an object that a selector matches, with the fields of `body`. It goes at the end of the file `near`, unless that
 * file has a role, which the object would take.
 */
export function stubFix(
  selector: ResourceSelector,
  body: ValueMap,
  role: Role,
  near: string | undefined,
  { files }: Workspace,
): Fix | undefined {
  const { apiVersion, kind, namespace, matchName, matchLabels } = selector
  const fresh = { name: `${role}.yaml`, text: '' }
  const file =
    files.find((each) => each.name === near && each.role === undefined) ??
    files.find((each) => each.role === role || each.name === fresh.name) ??
    fresh
  const labels = matchName === undefined ? matchLabels : undefined
  const metadata = compact({ name: matchName ?? 'example', namespace: namespace || undefined, labels })
  return fixOf(`Add a stub ${kind}`, appendDocument(file, { apiVersion, kind, metadata, ...body }))
}

import { xrdOf } from '../../compose/definition.ts'
import { listAt, mapAt, spellPath, stringAt, type Path } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import { schemaAt, schemaPathOf, type Schema } from '../../kube/schema/schema.ts'
import { fixOf, setField } from '../../kube/yaml/edit.ts'
import type { Fix } from '../../trace/diagnostic.ts'
import { versionOf, type TypeRef } from '../../trace/place.ts'
import type { SourceNode } from '../../trace/source.ts'
import { showValue } from '../../trace/wording.ts'
import { documentsOf, type Workspace } from '../../workspace/workspace.ts'

export interface XrdSchema {
  readonly schema: Schema
  readonly node: SourceNode
}

export interface UnappliedDefault {
  readonly value: Value
  /** The cause and the cure, with no capital and no full stop. */
  readonly why: string
  readonly fix: Fix | undefined
}

/** What Crossplane adds to every XR's schema. */
export const MACHINERY: RegExp =
  /^(crossplane|claimRef|composition(Ref|Selector|RevisionRef|RevisionSelector|UpdatePolicy)|resourceRefs|environmentConfigRefs|writeConnectionSecretToRef|publishConnectionDetailsTo|conditions|connectionDetails|claimConditionTypes)$/

/** Undefined when the XR's XRD was not pasted. */
export function xrdSchema(workspace: Workspace, xr: TypeRef): XrdSchema | undefined {
  const xrd = xrdOf({ xrds: documentsOf(workspace, 'xrd'), compositions: [] }, xr)
  const index = listAt(xrd?.value, 'spec', 'versions').findIndex(
    (each) => stringAt(each, 'name') === versionOf(xr.apiVersion),
  )
  const path = ['spec', 'versions', index, 'schema', 'openAPIV3Schema']
  const schema = mapAt(xrd?.value, ...path)
  return xrd && schema && { schema, node: xrd.source.at(...path) }
}

/** The default that a field would have, were its parents there. The XR has the first `depth` segments of its path. */
export function unappliedDefault(xrd: XrdSchema | undefined, path: Path, depth: number): UnappliedDefault | undefined {
  const value = schemaAt(xrd?.schema, path)?.default
  if (xrd === undefined || value === undefined) return undefined
  const parents = path.slice(depth, -1).map((_, index) => path.slice(0, depth + index + 1))
  // A parent that needs input of its own is an optional feature, and is off on purpose.
  const canBeEmpty = (parent: Path): boolean => {
    const schema = schemaAt(xrd.schema, parent)
    const lacksDefault = (key: unknown): boolean => schemaAt(schema, [String(key)])?.default === undefined
    return (
      schema?.type === 'object' && typeof parent.at(-1) === 'string' && !listAt(schema, 'required').some(lacksDefault)
    )
  }
  // So is a reference or a selector, whose defaults only mirror the provider's own.
  const isReference = path.slice(0, -1).some((segment) => /(Refs?|Selector)$/.test(String(segment)))
  if (isReference || parents.length === 0 || !parents.every(canBeEmpty)) return undefined
  const first = spellPath(parents[0]!)
  const edits = parents.map((parent) => setField(xrd.node, [...schemaPathOf(xrd.schema, parent), 'default'], {}))
  return {
    value,
    why: `the XRD's default ${showValue(value)} applies only when ${first} is there. Give ${first} default: {} in the XRD`,
    fix: fixOf(`Default ${first} to {}`, ...edits),
  }
}

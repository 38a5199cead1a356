import { GoError } from '../../go/error.ts'
import { marshal } from '../../go/json.ts'
import { stringAt, type Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import type { Place } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { pastedAt, type SourceRange } from '../../trace/source.ts'
import type { Template } from './templates.ts'

/** A document that patches read, or replace one write at a time. */
export interface Draft {
  readonly place: Place
  value: ValueMap
  /** What the last patch left here. Its whole floats are integers already. */
  patched?: ValueMap
}

/** Crossplane decodes a base, and the target of each patch again, as a Kubernetes object. That takes a kind. */
export function requireKind(object: ValueMap): void {
  const slashes = (stringAt(object, 'apiVersion') ?? '').split('/').length - 1
  if (!stringAt(object, 'kind') || slashes > 1) throw new GoError(`Object 'Kind' is missing in '${marshal(object)}'`)
}

export function beginBase(template: Template, mode: PatchMode, resource: Recorder): Recorder<'base'> {
  const { spec, node, patches } = template
  const base = node.at('base')
  return resource.begin('base', 'Base', { mode, spec, node, patches }, { source: base.range })
}

/** A write's `origin` for the fields that a template's base spells out. */
export function baseOrigin({ node }: Template): (path: Path) => SourceRange | undefined {
  return pastedAt(node.at('base'))
}

import { GoError } from '../../go/error.ts'
import type { Path } from '../../go/path.ts'
import { own } from '../../go/value.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'
import type { PatchDetail } from '../../trace/kinds/patches.ts'
import type { SourceNode } from '../../trace/source.ts'
import { FieldWriter } from './field-writer.ts'
import type { MergeOptions, PatchSpec } from './spec.ts'

/** The three documents that a resource's patches read and write. */
export type Side = 'composite' | 'resource' | 'environment'

export interface Route {
  readonly from: Side
  readonly to: Side
  readonly combines: boolean
}

export const DEFAULT_PATCH_TYPE = 'FromCompositeFieldPath'

export const ROUTES: Readonly<Record<string, Route>> = {
  FromCompositeFieldPath: { from: 'composite', to: 'resource', combines: false },
  ToCompositeFieldPath: { from: 'resource', to: 'composite', combines: false },
  CombineFromComposite: { from: 'composite', to: 'resource', combines: true },
  CombineToComposite: { from: 'resource', to: 'composite', combines: true },
  FromEnvironmentFieldPath: { from: 'environment', to: 'resource', combines: false },
  ToEnvironmentFieldPath: { from: 'resource', to: 'environment', combines: false },
  CombineFromEnvironment: { from: 'environment', to: 'resource', combines: true },
  CombineToEnvironment: { from: 'resource', to: 'environment', combines: true },
}

/** The function's `policy.toFieldPath`, as native mode's `mergeOptions`. The last two names are deprecated. */
export const MERGE_POLICIES: Readonly<Record<string, MergeOptions | undefined>> = {
  Replace: undefined,
  MergeObjects: { keepMapValues: true },
  MergeObjectsAppendArrays: { keepMapValues: true, appendSlice: true },
  ForceMergeObjects: {},
  ForceMergeObjectsAppendArrays: { appendSlice: true },
  MergeObject: { keepMapValues: true },
  AppendArray: { appendSlice: true },
}

export function typeOfPatch(spec: PatchSpec): string {
  return spec.type || DEFAULT_PATCH_TYPE
}

export function routeOf(spec: PatchSpec): Route | undefined {
  return own(ROUTES, typeOfPatch(spec))
}

/** A field path that is parsed once, and fails only when a patch gets as far as using it. */
export class FieldPath {
  readonly text: string
  #path: Path | undefined

  constructor(text: string) {
    this.text = text
  }

  get path(): Path {
    return (this.#path ??= parseFieldPath(this.text))
  }
}

/** A valid patch, ready to run in every round. */
export interface Patch {
  readonly spec: PatchSpec
  readonly node: SourceNode
  readonly type: string
  readonly route: Route
  readonly from: readonly FieldPath[]
  readonly to: FieldPath
  readonly writer: FieldWriter
  readonly required: boolean
  readonly via?: PatchDetail['via']
}

export function preparePatch(spec: PatchSpec, node: SourceNode): Patch {
  const [type, route] = [typeOfPatch(spec), routeOf(spec)]
  if (route === undefined) throw new GoError(`patch type ${type} is unsupported`)
  const sources = route.combines ? (spec.combine?.variables ?? []) : [spec]
  return {
    spec,
    node,
    type,
    route,
    from: sources.map(({ fromFieldPath }) => new FieldPath(fromFieldPath ?? '')),
    to: new FieldPath(spec.toFieldPath ?? spec.fromFieldPath ?? ''),
    writer: new FieldWriter(),
    required: spec.policy?.fromFieldPath === 'Required',
  }
}

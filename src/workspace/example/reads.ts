import { GoError } from '../../go/error.ts'
import { listAt, mapAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'

/** A field of the XR that a Composition reads, with a value that suits its use, where the use tells of one. */
export interface XrRead {
  readonly path: Path
  readonly suits: Value | undefined
}

const FROM_COMPOSITE = ['FromCompositeFieldPath', 'CombineFromComposite']
const ROOT = '.observed.composite.resource'
/** `$name :=` or `range … :=` if there is one, then a chain of fields from the request or from a variable. */
const CHAIN = /(range (?:[$\w, ]{1,80}:= *)?)?(?:(\$\w+) *:= *)?(\$\w*|\.observed)((?:\.\w+)*)/g

/** The fields of the XR that patches, selectors, templates and CEL expressions name. */
export function* readsIn(value: Value): Generator<XrRead> {
  if (typeof value === 'string') yield* chainsIn(value)
  if (isMap(value)) yield* patchReads(value)
  if (isMap(value) || isList(value)) for (const item of Object.values(value)) yield* readsIn(item)
}

function* patchReads(patch: ValueMap): Generator<XrRead> {
  if (!FROM_COMPOSITE.includes(stringAt(patch, 'type') ?? 'FromCompositeFieldPath')) return
  const variables = listAt(patch, 'combine', 'variables').map((variable) => stringAt(variable, 'fromFieldPath'))
  for (const text of [stringAt(patch, 'fromFieldPath'), stringAt(patch, 'valueFromFieldPath'), ...variables]) {
    const path = parsedPath(text)
    if (path !== undefined) yield { path, suits: variables.length > 0 ? undefined : inputFor(patch) }
  }
}

/** Undefined for a malformed path, which is reported when its patch runs. */
export function parsedPath(text: string | undefined): Path | undefined {
  try {
    return text ? parseFieldPath(text) : undefined
  } catch (error) {
    if (error instanceof GoError) return undefined
    throw error
  }
}

function inputFor(patch: ValueMap): Value | undefined {
  const transform = mapAt(patch, 'transforms', 0)
  if (transform?.math !== undefined) return 1n
  if (['int', 'int64', 'float64'].includes(stringAt(transform, 'convert', 'toType') ?? '')) return '1'
  return Object.keys(mapAt(transform, 'map') ?? {})[0] ?? valueAt(transform, ['match', 'patterns', 0, 'literal'])
}

function* chainsIn(text: string): Generator<XrRead> {
  if (!text.includes('observed')) return
  const aliases = new Map([
    ['$', ''],
    ['.observed', '.observed'],
  ])
  // CEL starts from `observed`, with no dot.
  for (const [, ranged, alias, start, fields] of text.replace(/(?<![.\w])observed\./g, '.$&').matchAll(CHAIN)) {
    const chain = aliases.has(start!) ? aliases.get(start!)! + fields! : undefined
    if (chain === undefined) continue
    if (alias !== undefined && ranged === undefined) aliases.set(alias, chain.slice(0, 500))
    const item = /(\$\w+) *:=/.exec(ranged ?? '')?.[1]
    if (item !== undefined) aliases.set(item, `${chain.slice(0, 500)}.0`)
    // An item that is used whole could be of any type.
    if (!chain.startsWith(`${ROOT}.`) || chain.endsWith('.0')) continue
    const keys = chain.slice(ROOT.length + 1).split('.')
    yield { path: keys.map((key) => (key === '0' ? 0 : key)), suits: ranged ? [] : undefined }
  }
}

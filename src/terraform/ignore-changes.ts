import type { ResourceSchema } from '../catalog/attribute.ts'
import { listAt, stringAt, valueAt, type Path } from '../go/path.ts'
import { quote, unquote } from '../go/strconv.ts'
import { isList, isMap, own, withKey, type Value, type ValueMap } from '../go/value.ts'

/** An entry of `ignore_changes` as Upjet spells it. Only a key that follows an index is written with a dot. */
export function spellIgnored(path: Path): string {
  const parts = path.map((segment, index) => {
    if (typeof segment === 'number') return `[${segment}]`
    if (index === 0) return segment
    return typeof path[index - 1] === 'number' ? `.${segment}` : `[${quote(segment)}]`
  })
  return parts.join('')
}

/** Reads an entry of `ignore_changes`. Throws a `GoError` for a bad escape in a key. */
function parseIgnored(text: string): Path {
  return [...text.matchAll(/("(?:[^"\\]|\\.)*")|[\w-]+/g)].map(([word, quoted]) => {
    if (quoted !== undefined) return unquote(quoted)
    return /^\d+$/.test(word) ? Number(word) : word
  })
}

/** The paths that a resource's block lists in `lifecycle.ignore_changes`. A map's key counts only in brackets. */
export function ignoredPaths({ attributes }: ResourceSchema, config: ValueMap): Path[] {
  if (stringAt(config, 'lifecycle', 'ignore_changes') === 'all') return [...attributes.keys()].map((name) => [name])
  return listAt(config, 'lifecycle', 'ignore_changes')
    .filter((entry) => typeof entry === 'string')
    .filter((entry) => attributes.get(/^(\w+)\./.exec(entry)?.[1] ?? '')?.type.kind !== 'map')
    .map(parseIgnored)
    .filter((path) => typeof path[0] === 'string')
}

/** The configuration with the state's value at each ignored path, so that nothing differs there. */
export function withIgnoredFromState(config: ValueMap, state: ValueMap, ignored: readonly Path[]): ValueMap {
  return ignored.reduce<ValueMap>((result, path) => withHeld(result, path, valueAt(state, path)) as ValueMap, config)
}

function withHeld(value: Value | undefined, [segment, ...rest]: Path, held: Value | undefined): Value | undefined {
  if (segment === undefined) return held
  if (typeof segment === 'string') {
    if (!isMap(value) && held === undefined) return value
    const map = isMap(value) ? value : {}
    return withKey(map, segment, withHeld(own(map, segment), rest, held))
  }
  if (!isList(value) || segment > value.length) return value
  const item = withHeld(value[segment], rest, held)
  return item === undefined ? value : value.toSpliced(segment, 1, item)
}

import { spellPath, valueAt, type Path } from '../../src/go/path.ts'
import { isList, isMap, withKey, type Value, type ValueMap } from '../../src/go/value.ts'
import { typeOf } from '../../src/kube/object.ts'
import { readYaml } from '../../src/kube/yaml/read.ts'
import { writeYaml } from '../../src/kube/yaml/write.ts'
import { readWorkspace } from '../../src/workspace/read.ts'
import type { File } from '../../src/workspace/workspace.ts'
import { workspacesUnder } from '../workspaces.ts'

/** Gives what stands in a value's place. Undefined removes it. */
type Change = (old: Value, pick: (count: number) => number) => Value | undefined

/** A workspace with one thing wrong. */
interface Mutant {
  /** The kind of document, the field without its indexes, and the change. Mutants that share it are much alike. */
  readonly name: string
  readonly files: () => File[]
}

const INHERITED = ['__proto__', 'constructor', 'toString']
const SYNTAX = ['', '[', ']', '.', '[*]', '[9]', '%', '%d', '{{', '}}', '(', '"', '\\', '\n', '$', '/', '\0', '\ud800']

function withRenamedKey(old: Value, pick: (count: number) => number): Value {
  const entries = isMap(old) ? Object.entries(old) : []
  const at = pick(entries.length)
  return Object.fromEntries(entries.toSpliced(at, 1, [INHERITED[pick(INHERITED.length)]!, entries[at]?.[1] ?? {}]))
}

function withSlip(old: Value, pick: (count: number) => number): Value {
  if (typeof old !== 'string') return 2n ** 63n - 1n
  const at = pick(old.length + 1)
  return old.slice(0, at) + SYNTAX[pick(SYNTAX.length)]! + old.slice(at + pick(3))
}

const CHANGES: Readonly<Record<string, Change>> = {
  absent: () => undefined,
  null: () => null,
  text: (_, pick) => ['text', ''][pick(2)],
  number: (_, pick) => [0n, 7n, -1n, 1.5, 1e300, true][pick(6)],
  list: (old, pick) => [[], [null], [old], ['a', 1n, {}]][pick(4)],
  map: (old, pick) => [{} as ValueMap, { a: null }, { a: old }][pick(3)],
  'inherited name': (_, pick) => INHERITED[pick(INHERITED.length)],
  'inherited key': withRenamedKey,
  slip: withSlip,
  repeated: (old, pick) => (isList(old) ? [...old, ...old] : withSlip(withSlip(old, pick), pick)),
}

function* pathsUnder(value: Value, path: Path = []): Generator<Path> {
  const children = isList(value) ? value.entries() : isMap(value) ? Object.entries(value) : []
  for (const [key, child] of children) {
    yield [...path, key]
    yield* pathsUnder(child, [...path, key])
  }
}

function replaced(root: Value, [key, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (key === undefined) return value
  const child = replaced(valueAt(root, [key])!, rest, value)
  if (!isList(root)) return withKey(root as ValueMap, String(key), child)
  return child === undefined ? root.toSpliced(Number(key), 1) : root.with(Number(key), child)
}

/** Each change at each node of each document. `pick` gives a whole number below its argument. */
function* mutantsOf(files: readonly File[], pick: (count: number) => number): Generator<Mutant> {
  const values = readWorkspace(files, readYaml).documents.map(({ value }) => value)
  const fileOf = (value: Value, index: number): File => ({
    name: `${index}.yaml`,
    text: writeYaml(value, { asGiven: true }),
  })
  const originals = values.map(fileOf)
  for (const [index, value] of values.entries()) {
    for (const path of pathsUnder(value)) {
      const field = spellPath(path.map((segment) => (typeof segment === 'number' ? 0 : segment)))
      for (const [name, change] of Object.entries(CHANGES)) {
        const mutated = (): Value => replaced(value, path, change(valueAt(value, path)!, pick))!
        yield {
          name: `${typeOf(value).kind} ${field}: ${name}`,
          files: () => originals.with(index, fileOf(mutated(), index)),
        }
      }
    }
  }
}

/**
 * The mutants of a folder that has a folder for each workspace. Of those that share a name one is drawn, so that a rare
 * field gets as many runs as a common one.
 */
export function mutantsUnder(root: string, pick: (count: number) => number): Mutant[] {
  const drawn = new Map<string, { mutant: Mutant; among: number }>()
  for (const { files } of workspacesUnder(root)) {
    for (const mutant of mutantsOf(files, pick)) {
      const earlier = drawn.get(mutant.name)
      const among = (earlier?.among ?? 0) + 1
      drawn.set(mutant.name, { mutant: earlier !== undefined && pick(among) > 0 ? earlier.mutant : mutant, among })
    }
  }
  return Array.from(drawn.values(), ({ mutant }) => mutant)
}

/** Whole numbers below a bound, the same for the same seed. */
export function seededPick(seed: number): (count: number) => number {
  let state = seed
  return (count) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count)
}

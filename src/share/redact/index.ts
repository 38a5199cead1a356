import { encodeBase64 } from '../../go/base64.ts'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import type { TextEdit } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Snapshot } from '../snapshot.ts'
import { apart, matchesIn, type Find, type SensitiveKind } from './finds.ts'
import { findAccounts, findHosts, groupsIn } from './identifiers.ts'
import { findSecrets } from './secrets.ts'
import { inCaseOf, standIn } from './stand-ins.ts'

export interface Choices {
  /** Replaced wherever they stand, in any case and within longer words. */
  readonly words: readonly string[]
  /** The values of replacements that the user turned down. */
  readonly kept: readonly string[]
}

export interface Replacement {
  readonly kind: SensitiveKind
  readonly value: string
  readonly standIn: string
  /** How many places were changed. */
  readonly count: number
}

export interface Redaction {
  readonly snapshot: Snapshot
  /** With those that were turned down. */
  readonly replacements: readonly Replacement[]
}

/** A shorter value, such as `admin` or `5432`, is replaced only where it was found: elsewhere it is likely chance. */
const SHORTEST_ECHO = 6

/** Finds the other places where the values stand as whole words, plain or in base64. A field's name is not one. */
function echoFinder(finds: readonly Find[]): (file: File) => Find[] {
  const byForm = new Map<string, Find>()
  const lengthsByStart = new Map<string, Set<number>>()
  for (const find of finds) {
    const { value } = find
    const forms = find.kind === 'secret' || find.kind === 'credential' ? [value, encodeBase64(value)] : [value]
    for (const form of value.length < SHORTEST_ECHO ? [] : forms) {
      const start = form.slice(0, SHORTEST_ECHO)
      byForm.set(form, { ...find, encoded: form !== value })
      lengthsByStart.set(start, (lengthsByStart.get(start) ?? new Set<number>()).add(form.length))
    }
  }
  return ({ name, text }) => {
    const echoes: Find[] = []
    for (const { index: start } of text.matchAll(/(?<![a-z\d])\S/gi)) {
      for (const length of lengthsByStart.get(text.slice(start, start + SHORTEST_ECHO)) ?? []) {
        const end = start + length
        const find = byForm.get(text.slice(start, end))
        if (find === undefined || /^(?:[a-z\d]|["']?:\s|":)/i.test(text.slice(end, end + 3))) continue
        if (find.kind === 'host' || text[start - 1] !== '.') echoes.push({ ...find, range: { file: name, start, end } })
      }
    }
    return echoes
  }
}

function findWords({ name, text }: File, words: readonly string[]): Find[] {
  return words.flatMap((word) => {
    const pattern = new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'dgi')
    return word === '' ? [] : matchesIn(name, text, 'word', pattern).map((find) => ({ ...find, value: word }))
  })
}

/** Gives each value a stand-in of its own, which the text does not hold already. */
function replacementsFor(
  finds: readonly Pick<Find, 'kind' | 'value'>[],
  files: readonly File[],
): Map<string, Replacement> {
  const taken = new Set(files.flatMap(({ text }) => text.match(/redacted-\d+|word\d+|host\d+\.example\.com/g) ?? []))
  const counts = new Map<string, number>()
  const replacements = new Map<string, Replacement>()
  for (const { kind, value } of finds) {
    if (replacements.has(value)) continue
    const series = kind === 'credential' ? 'secret' : kind
    let count = (counts.get(series) ?? 0) + 1
    while (taken.has(standIn({ kind, value }, count))) count++
    counts.set(series, count)
    replacements.set(value, { kind, value, standIn: standIn({ kind, value }, count), count: 0 })
  }
  return replacements
}

/** Replaces secrets, accounts, hosts and chosen words: each value by the same stand-in, in every file and name. */
export function redact({ name, files, view }: Snapshot, { words, kept }: Choices): Redaction {
  const groups = groupsIn(files)
  const findAll = (file: File): Find[] =>
    apart([...findSecrets([file]), ...findAccounts(file), ...findHosts(file, groups)])
  const found = files.map(findAll)
  const echoesIn = echoFinder(found.flat())
  const chosen = words.map((value) => ({ kind: 'word' as const, value }))
  const replacements = replacementsFor([...found.flat(), ...chosen], files)
  const isKept = new Set(kept)

  function edit(text: string, find: Find): TextEdit {
    const replacement = replacements.get(find.value)!
    replacements.set(find.value, { ...replacement, count: replacement.count + 1 })
    const { range, kind, encoded } = find
    const plain =
      kind === 'word' ? inCaseOf(text.slice(range.start, range.end), replacement.standIn) : replacement.standIn
    return { range, text: encoded ? encodeBase64(plain) : plain }
  }

  function replaced(file: File, finds: readonly Find[] = []): string {
    const all = [...finds, ...echoesIn(file), ...findWords(file, words)].filter(({ value }) => !isKept.has(value))
    const edits = apart(all).map((find) => edit(file.text, find))
    return applyEdits([file], edits)[0]!.text
  }

  const renamed = (text: string): string => replaced({ name: '', text })
  const redacted = files.map((file, index) => ({
    ...file,
    name: renamed(file.name),
    text: replaced(file, found[index]),
  }))
  // The names of the selected step, resource and field may hold what was replaced.
  const file = redacted[files.findIndex((each) => each.name === view.file)]?.name
  const snapshot = { name: renamed(name), files: redacted, view: { file, pane: view.pane, tab: view.tab } }
  return { snapshot, replacements: [...replacements.values()] }
}

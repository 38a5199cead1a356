import { dirname } from 'node:path'
import { compositeTypeOf } from '../../compose/definition.ts'
import type { Finding } from '../../engine/finding.ts'
import { groupBy } from '../../go/group-by.ts'
import { nameOf, typeOf } from '../../kube/object.ts'
import { groupOf } from '../../trace/place.ts'
import { nearestName } from '../../trace/wording.ts'
import { located } from '../findings.ts'
import type { Input } from '../inputs/input.ts'
import { Companions, isManaged } from './companions.ts'
import { Definitions, pairUp } from './pairs.ts'
import { survey, type Broken, type Located } from './survey.ts'

/** One simulation. */
export interface Case {
  readonly title: string
  /** The file or folder that it is about. */
  readonly path: string
  readonly inputs: readonly Input[]
  /** A Composition that no XR uses. Its run only says whether an object was meant as one. */
  readonly isUnpaired?: boolean
}

export interface Plan {
  readonly cases: readonly Case[]
  /** About files that cannot be read. */
  readonly findings: readonly Finding[]
}

/** Makes files of documents. Their other documents are blanked out, so that every line keeps its number. */
function inputsOf(documents: readonly Located[], byInput: ReadonlyMap<Input, readonly Located[]>): Input[] {
  const wanted = new Set(documents)
  return [...new Set(documents.map(({ input }) => input))].map((input) => {
    let [text, from] = ['', 0]
    for (const document of byInput.get(input)!) {
      const { start, end } = document.source.range
      // An item of a list cannot go without breaking the list.
      const standsAlone = start === 0 || /[\n\r\ufeff]/.test(input.text[start - 1]!)
      if (wanted.has(document) || !standsAlone) continue
      text += input.text.slice(from, start) + input.text.slice(start, end).replace(/[^\r\n]+/g, '')
      from = end
    }
    return { ...input, text: text + input.text.slice(from) }
  })
}

/** A broken file that nobody named counts only if it speaks of Crossplane or of the repository's own APIs. */
function brokenFindings({ input, diagnostics }: Broken, groups: ReadonlySet<string>): Finding[] {
  const findings = located(diagnostics, [{ ...input, name: diagnostics[0]?.source?.file ?? '' }])
  if (input.origin !== 'found') return findings
  const spelled = Array.from(input.text.matchAll(/apiVersion["']?: *["']?([\w.-]+)\//g), ([, group]) => group!)
  if (!spelled.some((group) => groups.has(group) || /\b(?:crossplane|upbound)\.io$|^patchbay$/.test(group))) return []
  return findings.map((each) => (each.code === 'paste-helm-template' ? { ...each, severity: 'warning' } : each))
}

/** Whether an object was likely meant as a Composition's XR, and has a slip in its kind or its group. */
function isSlipFor(composition: Located, object: Located): boolean {
  const [wanted, actual] = [compositeTypeOf(composition), typeOf(object.value)]
  if (isManaged(object)) return false
  const isNear = actual.apiVersion === wanted.apiVersion && nearestName(actual.kind, [wanted.kind]) !== undefined
  return isNear || actual.kind === wanted.kind
}

function describe({ value }: Located): string {
  return `${typeOf(value).kind} ${nameOf(value)}`
}

/** Sorts the files of a repository into cases: each XR with its Composition, and managed resources by folder. */
export async function planCases(inputs: readonly Input[]): Promise<Plan> {
  const surveyed = await survey(inputs)
  const { documents } = surveyed
  const definitions = new Definitions(documents)
  const compositions = [...definitions.compositions.values()].flat()
  const byInput = groupBy(documents, ({ input }) => input)
  const byFolder = groupBy(documents, ({ folder }) => folder)
  const isChosen = inputs.some(({ role }) => role === 'xr')
  const subjects = documents.filter((each) => {
    const isFree = isChosen ? each.input.role === 'xr' : each.input.role === undefined && each.role !== 'observed'
    return isFree && definitions.compositeOf(each) !== undefined
  })
  const companions = new Companions(surveyed, definitions, subjects)
  const used = new Set<Located>()
  const pairs = pairUp(subjects, definitions).map((pair): Case => {
    const { subject, composition } = pair
    const { documents: others, templates } = companions.of(pair)
    for (const document of [subject, ...others]) used.add(document)
    const title = `${describe(subject)} with ${describe(composition)}`
    return {
      title,
      path: subject.input.path,
      inputs: [...inputsOf([subject, ...others], byInput), ...new Set(templates)],
    }
  })
  const unpaired = compositions
    .filter((composition) => !used.has(composition) && !isChosen)
    .map((composition): Case => {
      const alike = byFolder
        .get(composition.folder)!
        .filter((each) => definitions.compositeOf(each) === undefined && isSlipFor(composition, each))
      const held = inputsOf([composition, ...alike], byInput)
      return { title: describe(composition), path: composition.input.path, inputs: held, isUnpaired: true }
    })
  const loose = [...byFolder.values()].flatMap((all): Case[] => {
    const rest = all.filter((each) => !used.has(each) && each.role !== 'observed' && each.role !== 'composition')
    const managed = rest.find(isManaged)
    if (managed === undefined || isChosen) return []
    const needed = rest.filter((each) => isManaged(each) || each.role !== 'required' || each.value.kind === 'Secret')
    return [{ title: 'Managed resources', path: dirname(managed.input.path), inputs: inputsOf(needed, byInput) }]
  })
  const groups = new Set(compositions.map((composition) => groupOf(compositeTypeOf(composition).apiVersion)))
  const findings = surveyed.broken.flatMap((broken) => brokenFindings(broken, groups))
  return {
    cases: [...pairs, ...unpaired, ...loose].sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)),
    findings,
  }
}

/** Whether the inputs tell one story, and need no sorting: a link, a Scenario's folder, or one Composition's files. */
export function isOneCase(inputs: readonly Input[]): boolean {
  if (inputs.some(({ origin }) => origin === 'shared')) return true
  const count = (kind: string): number =>
    inputs.reduce((sum, { text }) => sum + (text.match(new RegExp(`^kind: *["']?${kind}\\b`, 'gm'))?.length ?? 0), 0)
  if (count('Scenario') === 1 && new Set(inputs.map(({ path }) => dirname(path))).size === 1) return true
  return inputs.every(({ origin }) => origin !== 'found') && count('Composition') <= 1
}

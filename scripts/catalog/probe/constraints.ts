import type { Detail, ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import type { DatumMap } from './msgpack.ts'
import type { Diagnostic } from './plugin.ts'
import { holding, resourceWith, sampleOf, samplesOf } from './samples.ts'
import type { Subject } from './subject.ts'

const withoutIndexes = (path: string): string => path.replace(/\.\d+\b/g, '')

/** The plugin SDK's complaint about one argument, without the path that it starts with. It makes at most one. */
function complaintAbout(path: string, diagnostics: readonly Diagnostic[]): Diagnostic | undefined {
  for (const { summary, detail } of diagnostics) {
    const [, named = '', rest = ''] = /^(?:The argument )?"([\w.]+)":? (.*)/.exec(detail) ?? []
    if (withoutIndexes(named) === path) return { summary, detail: rest }
  }
  return undefined
}

function listedAfter(opening: string, complaint: Diagnostic | undefined): string[] | undefined {
  return complaint?.detail.startsWith(`${opening} \``) ? complaint.detail.split('`')[1]!.split(',') : undefined
}

/** The strings that a level's arguments accept, by path, from the complaints about made-up ones. */
export async function probeChoices(subject: Subject, level: Level): Promise<[string, string[]][]> {
  const plain = level.arguments.filter((each) => !each.block)
  const diagnostics = (await subject.validate(resourceWith(level, samplesOf(plain, 0), 'none'))) ?? []
  return diagnostics.flatMap(({ summary }): [string, string[]][] => {
    const [, path, list = ''] = /^expected (\S+) to be one of \[(.*)\]/.exec(summary) ?? []
    const choices = [...list.matchAll(/"([^"]*)"/g)].map((match) => match[1]!).filter(Boolean)
    return path === undefined ? [] : [[withoutIndexes(path), choices]]
  })
}

/** Learns what a level demands, from validating it with no argument, and then with each optional one alone. */
export async function probeDemands(subject: Subject, level: Level): Promise<ResourceDetails> {
  const details: ResourceDetails = {}
  const bare = await subject.validate(resourceWith(level, {}, 'none'))
  // The SDK does not look inside a block that it complains of.
  if (bare === undefined || enclosingPaths(level).some((path) => complaintAbout(path, bare))) return details
  for (const attribute of level.arguments.filter((each) => !each.required)) {
    const path = level.prefix + attribute.name
    const complaint = complaintAbout(path, bare)
    const oneOf = listedAfter('one of', complaint)
    const exact = complaint?.summary === 'Invalid combination of arguments'
    const single = await subject.validate(resourceWith(level, samplesOf([attribute], 1), 'none'))
    const requiredWith = listedAfter('all of', complaintAbout(path, single ?? []))
    details[path] = {
      ...(attribute.required === undefined && single && memberFlags(complaint, single, path)),
      ...(oneOf && (exact ? { exactlyOneOf: oneOf } : { atLeastOneOf: oneOf })),
      ...(requiredWith && { requiredWith }),
    }
  }
  return details
}

/** For a member of attributes-as-blocks, of which the schema gives only the type. */
function memberFlags(whenUnset: Diagnostic | undefined, whenSet: readonly Diagnostic[], path: string): Detail {
  const required = whenUnset?.detail.startsWith('is required') ?? false
  const output = whenSet.some(({ detail }) =>
    withoutIndexes(detail).startsWith(`Can't configure a value for "${path}"`),
  )
  return { required, optional: !required && !output }
}

function enclosingPaths({ parent }: Level): string[] {
  return parent === undefined ? [] : [...enclosingPaths(parent.level), parent.level.prefix + parent.attribute.name]
}

/**
 * Learns ConflictsWith from validating the resource with every argument set. The SDK names only an argument's first
 * conflict, so that one is left out and the question asked again, until the argument and its blocks are accepted.
 */
export async function probeConflicts(subject: Subject, levels: readonly Level[]): Promise<ResourceDetails> {
  const answers = new Map<string, Promise<Diagnostic[] | undefined>>()
  function validateWithout(omitted: readonly string[]): Promise<Diagnostic[] | undefined> {
    const key = omitted.join()
    if (!answers.has(key)) answers.set(key, subject.validate(everything(levels[0]!, levels, omitted)))
    return answers.get(key)!
  }
  const details: ResourceDetails = {}
  const rivalsOf = new Map<string, readonly string[]>([['', []]])
  for (const level of levels) {
    const inherited = rivalsOf.get(level.prefix)
    if (inherited === undefined) continue
    for (const { name } of level.arguments) {
      const path = level.prefix + name
      const [omitted, conflictsWith] = [[...inherited], [] as string[]]
      for (
        let diagnostics = await validateWithout(omitted);
        diagnostics;
        diagnostics = await validateWithout(omitted)
      ) {
        if (enclosingPaths(level).some((outer) => isStructural(complaintAbout(outer, diagnostics)))) break
        const complaint = complaintAbout(path, diagnostics)
        if (!isStructural(complaint)) {
          details[path] = { conflictsWith }
          rivalsOf.set(`${path}.`, omitted)
          break
        }
        const conflict = /^conflicts with (.*)/.exec(complaint.detail)?.[1]
        const rivals = (conflict ? [conflict] : (listedAfter('only one of', complaint) ?? [])).map(withoutIndexes)
        const fresh = rivals.filter((rival) => rival !== path && !omitted.includes(rival))
        if (fresh.length === 0 || fresh.some((rival) => path.startsWith(`${rival}.`))) break
        if (conflict) conflictsWith.push(conflict)
        omitted.push(...fresh)
      }
    }
  }
  return details
}

/** A complaint that ends the argument's validation before its conflicts and its members have been looked at. */
function isStructural(complaint: Diagnostic | undefined): complaint is Diagnostic {
  return /^(conflicts with|(only one|one|all) of `)/.test(complaint?.detail ?? '')
}

function everything(level: Level, levels: readonly Level[], omitted: readonly string[]): DatumMap {
  const present = level.arguments.filter(({ name }) => !omitted.includes(level.prefix + name))
  return Object.fromEntries(
    present.map((attribute) => {
      const inner = levels.find(({ parent }) => parent?.level === level && parent.attribute === attribute)
      return [
        attribute.name,
        inner ? holding(attribute.type, everything(inner, levels, omitted)) : sampleOf(attribute, 1),
      ]
    }),
  )
}

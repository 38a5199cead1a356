import { gzipSync } from 'node:zlib'
import type { Attribute } from '../../src/catalog/attribute.ts'
import { nestedFields, type Fields } from '../../src/catalog/field.ts'
import type { DescribedKind, Provider } from './kinds.ts'
import { levelsOf } from './terraform/levels.ts'

/** How much was learned, and what a maintainer may want to add. */
export function summarize({ facts, kinds }: Provider<DescribedKind>, packs: ReadonlyMap<string, unknown>): string {
  const versions = kinds.flatMap((kind) => kind.versions)
  const levels = kinds.flatMap((kind) => levelsOf(kind.attributes, kind.versions[0]!.atProvider))
  const all = levels.flatMap((level) => level.arguments)
  const share = (fact: keyof Attribute): string => {
    const known = all.filter((attribute) => attribute[fact] !== undefined).length
    return `${fact} is known for ${known} (${((100 * known) / all.length).toFixed(1)}%)`
  }
  const bytes = [...packs.values()].reduce((sum: number, each) => sum + gzipSync(JSON.stringify(each)).length, 0)
  const unnamed = kinds.filter((kind) => kind.externalName.strategy === 'unknown').map((kind) => kind.type)
  const extractors = new Set(versions.flatMap((version) => unknownExtractors(version.forProvider)))
  return [
    `${facts.release}: ${kinds.length} kinds in ${versions.length} versions; ${packs.size} packs, ${bytes} bytes gzipped`,
    `Of ${all.length} arguments, ${(['forceNew', 'default', 'conflictsWith', 'computed'] as const).map(share).join(', ')}`,
    `Unknown external names: ${unnamed.join(', ') || 'none'}`,
    `Unknown extractors: ${[...extractors].join(', ') || 'none'}`,
  ].join('\n')
}

function unknownExtractors(fields: Fields): string[] {
  return [...fields.values()].flatMap(({ reference, type }) => [
    ...(reference?.extractor.kind === 'unknown' ? [reference.extractor.name] : []),
    ...unknownExtractors(nestedFields(type) ?? new Map()),
  ])
}

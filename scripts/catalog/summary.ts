import { gzipSync } from 'node:zlib'
import { nestedAttributes, type Attribute, type Attributes } from '../../src/catalog/attribute.ts'
import { nestedFields, type Fields } from '../../src/catalog/field.ts'
import type { Provider } from './kinds.ts'
import { isArgument } from './terraform/details.ts'

/** How much was learned, and what a maintainer may want to add by hand. */
export function summarize({ facts, kinds }: Provider, packs: ReadonlyMap<string, unknown>): string {
  const versions = kinds.flatMap((kind) => kind.versions)
  const all = kinds.flatMap(({ schema, versions: [watched] }) => argumentsOf(schema.attributes, watched!.forProvider))
  const share = (fact: keyof Attribute): string => {
    const known = all.filter((attribute) => attribute[fact] !== undefined).length
    return `${fact} is known for ${known} (${((100 * known) / all.length).toFixed(1)}%)`
  }
  const bytes = [...packs.values()].reduce((sum: number, each) => sum + gzipSync(JSON.stringify(each)).length, 0)
  const unnamed = kinds.filter((kind) => kind.externalName.strategy === 'unknown').map((kind) => kind.schema.type)
  const extractors = new Set(versions.flatMap((version) => unknownExtractors(version.forProvider)))
  return [
    `${facts.release}: ${kinds.length} kinds in ${versions.length} versions; ${packs.size} packs, ${bytes} bytes gzipped`,
    `Of ${all.length} arguments, ${(['forceNew', 'default', 'conflictsWith', 'computed'] as const).map(share).join(', ')}`,
    `Unknown external names: ${unnamed.join(', ') || 'none'}`,
    `Unknown extractors: ${[...extractors].join(', ') || 'none'}`,
  ].join('\n')
}

/**
 * Every argument but `id`, and the members of the blocks that the CRD has. The others cannot be set through Crossplane,
 * and the recursive rules of WAFv2 alone would outnumber all the rest.
 */
function argumentsOf(attributes: Attributes, fields: Fields, top = true): Attribute[] {
  const own = [...attributes.values()].filter((attribute) => isArgument(attribute) && !(top && attribute.name === 'id'))
  return own.flatMap((attribute) => {
    const field = [...fields.values()].find((each) => each.tfName === attribute.name)
    const [members, memberFields] = [nestedAttributes(attribute.type), field && nestedFields(field.type)]
    return [attribute, ...(members && memberFields ? argumentsOf(members, memberFields, false) : [])]
  })
}

function unknownExtractors(fields: Fields): string[] {
  return [...fields.values()].flatMap(({ reference, type }) => [
    ...(reference?.extractor.kind === 'unknown' ? [reference.extractor.name] : []),
    ...unknownExtractors(nestedFields(type) ?? new Map()),
  ])
}

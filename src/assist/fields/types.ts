import { listAt, stringAt } from '../../go/path.ts'
import { own } from '../../go/value.ts'
import { typeOf } from '../../kube/object.ts'
import { declaredField } from '../../kube/schema/schema.ts'
import { FUNCTIONS, type KnownFunction } from '../../compose/functions/table.ts'
import { groupOf, type TypeRef } from '../../trace/place.ts'
import { documentsOf, type Workspace } from '../../workspace/workspace.ts'
import type { Suggestion } from '../answers.ts'
import type { Question } from '../question.ts'
import { INPUT_NOTES } from '../schemas/inputs.ts'
import { COMMON_KINDS, DOCUMENT_KINDS, TEMPLATE_KINDS } from '../schemas/kinds.ts'
import type { Site } from '../site.ts'

interface Offer extends TypeRef {
  readonly about?: string | undefined
}

function inputOf({ name, input }: KnownFunction): Offer {
  const { kind = 'Input', about } = own(INPUT_NOTES, name) ?? {}
  return { apiVersion: input, kind, about }
}

function definedTypes(workspace: Workspace, role: 'xrd' | 'crd', names: 'names' | 'claimNames'): Offer[] {
  return documentsOf(workspace, role).flatMap(({ value }) => {
    const [group, kind] = [stringAt(value, 'spec', 'group'), stringAt(value, 'spec', names, 'kind')]
    const versions = listAt(value, 'spec', 'versions').flatMap((version) => stringAt(version, 'name') ?? [])
    return group && kind ? versions.map((version) => ({ apiVersion: `${group}/${version}`, kind })) : []
  })
}

/** The types that suit the object that is being written. The catalogue is loaded only if it could have one. */
async function offersFor({ sites, cursor, inTemplate }: Question, object: Site, group: string): Promise<Offer[]> {
  const { workspace, catalog } = sites
  if (object.note?.holds === 'input') return (object.reader ? [object.reader] : FUNCTIONS).map(inputOf)
  const pasted = documentsOf(workspace, 'xr').map(({ value }) => typeOf(value))
  const composites = definedTypes(workspace, 'xrd', 'names')
  if (object.trail.at(-1) === 'compositeTypeRef') {
    return composites.length > 0
      ? composites
      : [...pasted, ...documentsOf(workspace, 'required').map(({ value }) => typeOf(value))]
  }
  const isTop = cursor.path.length === 1
  const local = [
    ...(isTop ? (inTemplate ? TEMPLATE_KINDS : DOCUMENT_KINDS) : []),
    ...composites,
    ...definedTypes(workspace, 'xrd', 'claimNames'),
    ...definedTypes(workspace, 'crd', 'names'),
    ...pasted,
    ...COMMON_KINDS,
  ]
  if (group !== '' && local.some(({ apiVersion }) => groupOf(apiVersion) === group)) return local
  const listings = await catalog.listKinds().catch(() => [])
  const managed = listings.flatMap(({ group, kind, type, versions }) =>
    versions.map((version) => ({ apiVersion: `${group}/${version}`, kind, about: `Terraform’s ${type}.` })),
  )
  return [...local, ...managed]
}

function distinct(offers: readonly Offer[], keyOf: (offer: Offer) => string): Offer[] {
  const seen = new Set<string>()
  return offers.filter((offer) => seen.size < seen.add(keyOf(offer)).size)
}

export async function suggestApiVersions(question: Question, object: Site): Promise<Suggestion[]> {
  const offers = await offersFor(question, object, '')
  const ofKind = offers.filter(({ kind }) => kind === stringAt(object.value, 'kind'))
  return distinct(ofKind.length > 0 ? ofKind : offers, ({ apiVersion }) => apiVersion).map(({ apiVersion }) => ({
    label: apiVersion,
    kind: 'kind',
  }))
}

/** The kinds of the object's API version. Where it has none, any kind, which brings its `apiVersion` line along. */
export async function suggestKinds(question: Question, object: Site): Promise<Suggestion[]> {
  const written = stringAt(object.value, 'apiVersion')
  const offers = await offersFor(question, object, groupOf(written ?? ''))
  if (written) {
    const fitting = offers.filter(({ apiVersion }) => apiVersion === written)
    return distinct(fitting, ({ kind }) => kind).map(({ kind, about }) => ({ label: kind, kind: 'kind', about }))
  }
  const { column, indent } = question.cursor
  const lacksLine = declaredField(object.schema, 'apiVersion') && !Object.hasOwn(Object(object.value), 'apiVersion')
  return distinct(offers, ({ apiVersion, kind }) => `${groupOf(apiVersion)} ${kind}`).map(
    ({ apiVersion, kind, about }) => {
      const suggestion = { label: kind, kind: 'kind', detail: apiVersion, about } as const
      if (!lacksLine || column === undefined) return suggestion
      const text = `apiVersion: ${apiVersion}\n${' '.repeat(column)}`
      return { ...suggestion, lead: { from: indent - column, to: indent - column, text } }
    },
  )
}

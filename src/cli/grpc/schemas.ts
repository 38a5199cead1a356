import { GoError, goMessage } from '../../go/error.ts'
import { unmarshal } from '../../go/json.ts'
import { listAt, mapAt, stringAt } from '../../go/path.ts'
import { isList, isMap, own, type Value, type ValueMap } from '../../go/value.ts'
import { groupOf, versionOf, type TypeRef } from '../../trace/place.ts'
import { Failure } from '../failure.ts'
import { filesIn, readBytes } from '../inputs/disk.ts'

/** The named schemas of each OpenAPI v3 document. */
export type Schemas = readonly ValueMap[]

/** The most values that one schema may unfold to. Kubernetes' largest take a few thousand. */
const MAX_UNFOLDED = 500_000

export async function readSchemas(folder: string): Promise<Schemas> {
  const paths = filesIn(folder, true).filter((path) => path.endsWith('.json'))
  if (paths.length === 0) throw new Failure(`no JSON files found in "${folder}".`)
  return Promise.all(
    paths.map(async (path) => {
      const text = (await readBytes(path)).toString().trim()
      try {
        return mapAt(unmarshal(text, 'map'), 'components', 'schemas') ?? {}
      } catch (error) {
        throw new Failure(`cannot parse OpenAPI JSON from "${path}": ${goMessage(error)}`)
      }
    }),
  )
}

/** A schema with each reference replaced by its target. One that leads back into itself becomes a plain object. */
function unfolded(named: ValueMap, root: string): ValueMap {
  const open = new Set<string>()
  let size = 0
  function follow(name: string): Value {
    if (open.has(name)) return { type: 'object' }
    const target = own(named, name)
    if (target === undefined) throw new GoError(`cannot flatten schema references: schema ${name} is not found`)
    open.add(name)
    const schema = visit(target)
    open.delete(name)
    return schema
  }
  function visit(value: Value): Value {
    if (++size > MAX_UNFOLDED) throw new GoError(`the schema ${root} has more than ${MAX_UNFOLDED} values, the limit`)
    if (isList(value)) return value.map(visit)
    if (!isMap(value)) return value
    const reference = [value, ...listAt(value, 'allOf')].map((each) => stringAt(each, '$ref')).find(Boolean)
    if (reference !== undefined) return follow(reference.replace('#/components/schemas/', ''))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item)]))
  }
  return mapAt(follow(root)) ?? {}
}

/** The schema of a kind, as Crossplane hands it to a function. Throws a `GoError`. */
export function schemaOf(schemas: Schemas, { apiVersion, kind }: TypeRef): ValueMap | undefined {
  const wanted = [groupOf(apiVersion), versionOf(apiVersion), kind]
  for (const named of schemas) {
    const name = Object.keys(named).find((each) => {
      const types = listAt(named, each, 'x-kubernetes-group-version-kind')
      return (
        types.length === 1 &&
        ['group', 'version', 'kind'].every((key, at) => (stringAt(types, 0, key) ?? '') === wanted[at])
      )
    })
    if (name !== undefined) return unfolded(named, name)
  }
  return undefined
}

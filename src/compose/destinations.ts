import type { Catalog } from '../catalog/catalog.ts'
import type { Fields, FieldType } from '../catalog/field.ts'
import { listAt, mapAt, stringAt, type Path } from '../go/path.ts'
import type { Value, ValueMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { parsedPath, readsIn, type XrRead } from '../workspace/example/reads.ts'

const PARAMETERS = ['forProvider', 'initProvider']

function typeAt(fields: Fields, path: Path): FieldType | undefined {
  let type: FieldType | undefined = { kind: 'object', fields }
  for (const key of path) {
    if (type?.kind === 'object') type = type.fields.get(String(key))?.type
    else type = type !== undefined && 'of' in type ? type.of : undefined
  }
  return type
}

/** Undefined for a string, where the field's name suggests a better value. */
function leastOf(type: FieldType | undefined): Value | undefined {
  if (type?.kind === 'number' || type?.kind === 'integer') return 1n
  if (type?.kind === 'boolean') return false
  if (type?.kind === 'list') return []
  return type?.kind === 'map' || type?.kind === 'object' ? {} : undefined
}

function patchesOf(resource: Value, patchSets: readonly Value[]): Value[] {
  return listAt(resource, 'patches').flatMap((patch) => {
    const name = stringAt(patch, 'patchSetName')
    return name === undefined
      ? [patch]
      : listAt(
          patchSets.find((set) => stringAt(set, 'name') === name),
          'patches',
        )
  })
}

/** The XR's fields that patches copy as they are to a managed resource, each with a value of the type that it takes. */
export async function readsByDestination(composition: ValueMap, catalog: Catalog): Promise<XrRead[]> {
  const reads: XrRead[] = []
  const inputs = listAt(composition, 'spec', 'pipeline').map((step) => mapAt(step, 'input'))
  for (const input of [mapAt(composition, 'spec'), ...inputs]) {
    for (const resource of listAt(input, 'resources')) {
      const { apiVersion, kind } = typeOf(mapAt(resource, 'base') ?? {})
      const found = await catalog.lookup(apiVersion, kind)
      if (!('facts' in found)) continue
      for (const patch of patchesOf(resource, listAt(input, 'patchSets'))) {
        if (listAt(patch, 'transforms').length > 0 || mapAt(patch, 'combine') !== undefined) continue
        const [read] = readsIn(patch)
        const [top, section, ...path] = parsedPath(stringAt(patch, 'toFieldPath')) ?? read?.path ?? []
        if (read === undefined || top !== 'spec' || !PARAMETERS.includes(String(section))) continue
        reads.push({ path: read.path, suits: leastOf(typeAt(found.facts.forProvider, path)) })
      }
    }
  }
  return reads
}

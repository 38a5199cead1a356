import type { Extractor } from '../../catalog/field.ts'
import { evaluate } from '../../catalog/formula.ts'
import { crdNameOf, tfNameOf } from '../../catalog/names.ts'
import { formatValue } from '../../go/fmt/index.ts'
import { mapAt, valueAt, type Path } from '../../go/path.ts'
import { isMap } from '../../go/value.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'
import { annotation, EXTERNAL_NAME, type KubeObject } from '../../kube/object.ts'

const OBSERVATION = ['status', 'atProvider']

/** The value that a reference takes from its target. It is empty while the target has none. */
export function extract(extractor: Extractor, target: KubeObject): string {
  if (extractor.kind !== 'formula') {
    const value = valueAt(target, extractedPath(extractor, target)) ?? ''
    return typeof value === 'object' ? '' : formatValue(value)
  }
  const observed = Object.entries(mapAt(target, ...OBSERVATION) ?? {})
  return evaluate(extractor.formula, {
    external_name: annotation(target, EXTERNAL_NAME) ?? '',
    observation: Object.fromEntries(observed.map(([name, value]) => [tfNameOf(name), value])),
  })
}

/** The field of the target that `extract` reads. */
export function extractedPath(extractor: Extractor, target: KubeObject): Path {
  if (extractor.kind === 'formula') return OBSERVATION
  if (!('path' in extractor)) return ['metadata', 'annotations', EXTERNAL_NAME]
  const path: (string | number)[] = extractor.kind === 'observation' ? [...OBSERVATION] : ['spec', 'forProvider']
  for (const segment of parseFieldPath(extractor.path)) {
    if (typeof segment === 'string') path.push(crdNameOf(segment))
    // Terraform's list of one may be an object in this version of the kind.
    else if (!isMap(valueAt(target, path))) path.push(segment)
  }
  return path
}

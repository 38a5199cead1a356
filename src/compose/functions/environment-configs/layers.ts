import { GoError, goMessage, wrap } from '../../../go/error.ts'
import { jsonKind } from '../../../go/json-read.ts'
import { startsWith, valueAt, type Path } from '../../../go/path.ts'
import { quote } from '../../../go/strconv.ts'
import { isMap, type ValueMap } from '../../../go/value.ts'
import { getField, parseFieldPath, setField } from '../../../kube/fieldpath.ts'
import { nameOf, type KubeObject } from '../../../kube/object.ts'
import type { SourceRange } from '../../../trace/source.ts'
import type { Call } from '../../function.ts'
import { mergeMaps } from '../../patches/merge.ts'
import { pastedSource } from '../rules/selected.ts'

/** Data that goes into the environment, and where each of its fields was written. */
export interface Layer {
  readonly data: ValueMap
  readonly origin: (path: Path) => SourceRange | undefined
}

/** Maps merge by key. For anything else, lists and nulls too, the later layer wins. */
export function mergeLayers(layers: readonly Layer[]): Layer {
  return {
    data: layers.reduce((merged: ValueMap, { data }) => mergeMaps(merged, data), {}),
    origin: (path) => layers.findLast(({ data }) => valueAt(data, path) !== undefined)?.origin(path),
  }
}

/** The `data` of an EnvironmentConfig, at the root or under `toFieldPath`. */
export function configLayer(config: KubeObject, toFieldPath: string, call: Call): Layer {
  const { data, prefix } = toFieldPath === '' ? atRoot(config) : atPath(config, toFieldPath)
  return {
    data,
    origin: (path) =>
      pastedSource(config, ['data', ...(startsWith(path, prefix) ? path.slice(prefix.length) : [])], call),
  }
}

function atRoot(config: KubeObject): { data: ValueMap; prefix: Path } {
  try {
    const data = getField(config, ['data']) ?? {}
    if (isMap(data)) return { data, prefix: [] }
    const cause = `json: cannot unmarshal ${jsonKind(data)} into Go value of type map[string]interface {}`
    throw new GoError(`cannot unmarshal value from JSON: ${cause}`)
  } catch (error) {
    throw wrap(`cannot get data from environment config ${quote(nameOf(config))}`, error)
  }
}

function atPath(config: KubeObject, toFieldPath: string): { data: ValueMap; prefix: Path } {
  try {
    const prefix = parseFieldPath(toFieldPath)
    return { data: setField({}, prefix, config.data ?? null), prefix }
  } catch (error) {
    const message = `cannot get data from environment config ${nameOf(config)} into path ${quote(toFieldPath)}`
    throw new GoError(message, { cause: goMessage(error) })
  }
}

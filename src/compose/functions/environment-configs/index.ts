import { GoError } from '../../../go/error.ts'
import { mapAt } from '../../../go/path.ts'
import { quote } from '../../../go/strconv.ts'
import { withKey, type ValueMap } from '../../../go/value.ts'
import { typeOf, type KubeObject } from '../../../kube/object.ts'
import type { Place } from '../../../trace/place.ts'
import { fieldRange } from '../../../trace/source.ts'
import { passThrough, type Call, type CompositionFunction, type ResourceSelector } from '../../function.ts'
import { ENVIRONMENT_KEY, ENVIRONMENT_TYPE } from '../context-keys.ts'
import { listOf, mapOf, OBJECT_FIELDS, rawJson, struct, text, type Decoded } from '../input.ts'
import { firstSorted, goKind, reportNotFound, select } from '../rules/selected.ts'
import { isReference, POLICY, requirementsOf, sourceFields, type Entry } from '../rules/sources.ts'
import { attempt, beginRule, orFatal, readInput } from '../rules/steps.ts'
import { configLayer, mergeLayers } from './layers.ts'

const CONFIG = { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'EnvironmentConfig' }
const DIALECT = { context: 'cannot build requirements', checksLabels: false }

const SOURCE = struct('v1beta1.EnvironmentSource', {
  ...sourceFields('v1beta1.EnvironmentSource', { mode: text('v1beta1.EnvironmentSourceSelectorModeType') }),
  toFieldPath: text(),
})

export const INPUT = struct('v1beta1.Input', {
  ...OBJECT_FIELDS,
  spec: struct('v1beta1.InputSpec', {
    defaultData: mapOf(rawJson()),
    environmentConfigs: listOf(SOURCE),
    policy: POLICY,
  }),
})

type ConfigEntry = Entry<Decoded<typeof SOURCE>>

/** function-environment-configs 0.7.1: merges the data of EnvironmentConfigs into the context's environment. */
export const run: CompositionFunction = async (request, call) =>
  orFatal(passThrough(request), () => {
    const { environmentConfigs, defaultData, policy } = readInput(INPUT, request, call).spec ?? {}
    const entries = (environmentConfigs ?? []).map((source, index): ConfigEntry => {
      const node = call.source.at('spec', 'environmentConfigs', index)
      return { key: `environment-config-${index}`, source, node, wanted: CONFIG }
    })
    const resources = requirementsOf(entries, DIALECT, request, call)
    const asking = { ...passThrough(request), requirements: environmentConfigs && { resources } }
    if (environmentConfigs === undefined || request.requiredResources.size === 0) {
      if (resources.size === 0 && defaultData !== undefined) reportUnusedDefaults(call)
      return asking
    }
    return orFatal(asking, () => {
      const byFieldPath = new Map<string, KubeObject[]>()
      for (const entry of entries) {
        const [asked, found] = [resources.get(entry.key), request.requiredResources.get(entry.key)]
        if (asked === undefined || found === undefined) continue
        const { toFieldPath = '' } = entry.source
        const chosen = choose(entry, asked, found, policy?.resolution === 'Optional', call)
        byFieldPath.set(toFieldPath, [...(byFieldPath.get(toFieldPath) ?? []), ...chosen])
      }
      return { ...asking, context: withEnvironment(request.context, byFieldPath, defaultData ?? {}, call) }
    })
  })

function choose(
  entry: ConfigEntry,
  asked: ResourceSelector,
  found: readonly KubeObject[],
  optional: boolean,
  call: Call,
): readonly KubeObject[] {
  const [key, name] = [quote(entry.key), quote(asked.matchName ?? '')]
  const { selector = {} } = entry.source
  const byName = isReference(entry.source)
  const how = byName ? `${name} by reference, ${key}` : `${key} by selector`
  return select(
    entry,
    `cannot get selected environment configs: cannot process environment config ${how}`,
    call,
    (step) => {
      const refuse = (message: string): never => {
        if (found.length === 0) reportNotFound(step, asked, { data: {} }, call)
        throw new GoError(message)
      }
      if (byName) {
        if (found.length === 0 && !optional) refuse(`Required environment config ${name} not found`)
        return found.length > 1 ? refuse(`expected exactly one required resource ${name}, got ${found.length}`) : found
      }
      const mode = selector.mode || 'Single'
      if (mode === 'Single') {
        return found.length === 1 ? found : refuse(`expected exactly one required resource, got ${found.length}`)
      }
      if (mode !== 'Multiple') throw new GoError(`unknown selector mode ${quote(mode)}`)
      if (found.length < (selector.minMatch ?? 0)) {
        refuse(`expected at least ${selector.minMatch} required resources, got ${found.length}`)
      }
      return firstSorted(found, selector, goKind)
    },
  )
}

/** The configs go over the environment so far, and that goes over the defaults. */
function withEnvironment(
  before: ValueMap | undefined,
  byFieldPath: ReadonlyMap<string, readonly KubeObject[]>,
  defaultData: ValueMap,
  call: Call,
): ValueMap {
  const place: Place = { store: 'context', ref: call.xr }
  const spec = call.source.at('spec')
  const step = beginRule(call.step, 'Merge the environment', { type: 'context', key: ENVIRONMENT_KEY }, spec)
  const configs = attempt(step, 'cannot merge environment data', () =>
    [...byFieldPath].flatMap(([path, objects]) => objects.map((object) => configLayer(object, path, call))),
  )
  step.read(place, before, [ENVIRONMENT_KEY])
  const { data, origin } = mergeLayers([
    { data: defaultData, origin: (path) => spec.at('defaultData', ...path).range },
    mergeLayers([{ data: mapAt(before, ENVIRONMENT_KEY) ?? {}, origin: () => undefined }, mergeLayers(configs)]),
  ])
  const { apiVersion, kind } = typeOf(data)
  const typed = apiVersion.split('/').length <= 2 && (apiVersion.replace('/', '') !== '' || kind !== '')
  const after = withKey(before ?? {}, ENVIRONMENT_KEY, typed ? data : { ...data, ...ENVIRONMENT_TYPE })
  step.write(place, before, after, { origin: ([, ...path]) => origin(path) })
  return after
}

function reportUnusedDefaults(call: Call): void {
  call.step.report({
    code: 'environment-defaults-unused',
    severity: 'warning',
    message:
      'defaultData never reaches the environment, because this step asks for no EnvironmentConfig. List one under environmentConfigs: with policy.resolution: Optional it need not exist.',
    source: fieldRange(call.source.at('spec', 'defaultData')),
  })
}

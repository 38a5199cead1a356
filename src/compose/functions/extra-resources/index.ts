import { GoError } from '../../../go/error.ts'
import { quote } from '../../../go/strconv.ts'
import { goType, withKey } from '../../../go/value.ts'
import type { KubeObject } from '../../../kube/object.ts'
import {
  passThrough,
  type Call,
  type CompositionFunction,
  type ResourceSelector,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '../../function.ts'
import { EXTRA_RESOURCES_KEY } from '../context-keys.ts'
import { listOf, OBJECT_FIELDS, struct, text } from '../input.ts'
import { firstSorted, pastedSource, reportNotFound, select } from '../rules/selected.ts'
import { isReference, POLICY, requirementsOf, sourceFields, type Entry } from '../rules/sources.ts'
import { beginRule, orFatal, readInput } from '../rules/steps.ts'

const SOURCE = struct('v1beta1.ResourceSource', {
  ...sourceFields('v1beta1.ResourceSource'),
  apiVersion: text(),
  kind: text(),
  namespace: text(),
  into: text(),
})

export const INPUT = struct('v1beta1.Input', {
  ...OBJECT_FIELDS,
  spec: struct('v1beta1.InputSpec', { extraResources: listOf(SOURCE), policy: POLICY }),
})

const DIALECT = { context: 'could not build extra resource requirements', checksLabels: true }

/** function-extra-resources 0.3.0: asks for objects, and puts them in the context as lists by their `into`. */
export const run: CompositionFunction = async (request, call) =>
  orFatal(passThrough(request), () => {
    const { spec } = readInput(INPUT, request, call)
    const entries = (spec?.extraResources ?? []).map((source, index): Entry => {
      const { into = '', apiVersion = '', kind = '', namespace } = source
      const node = call.source.at('spec', 'extraResources', index)
      return { key: into, source, node, wanted: { apiVersion, kind, namespace } }
    })
    const resources = requirementsOf(entries, DIALECT, request, call)
    const asking = { ...passThrough(request), requirements: { resources } }
    if (request.requiredResources.size === 0) return asking
    return orFatal(asking, () => {
      const lists = new Map<string, KubeObject[]>()
      for (const entry of entries) {
        const optional = spec?.policy?.resolution === 'Optional'
        const chosen = choose(entry, resources.get(entry.key), optional, request, call)
        if (chosen.length > 0) lists.set(entry.key, [...(lists.get(entry.key) ?? []), ...chosen])
      }
      return withLists(asking, lists, call)
    })
  })

function choose(
  entry: Entry,
  asked: ResourceSelector | undefined,
  optional: boolean,
  request: RunFunctionRequest,
  call: Call,
): readonly KubeObject[] {
  return select(entry, 'verifying and sorting extra resources', call, (step) => {
    const { source } = entry
    const [found, name] = [request.requiredResources.get(entry.key), quote(entry.key)]
    if (found === undefined) throw new GoError(`cannot find expected extra resource ${name}`)
    const least = isReference(source) ? Number(!optional) : source.type === 'Selector' ? source.selector?.minMatch : 0
    if (found.length < (least ?? 0)) {
      if (found.length === 0 && asked !== undefined) reportNotFound(step, asked, {}, call)
      if (isReference(source)) throw new GoError(`Required extra resource ${name} not found`)
      throw new GoError(`expected at least ${least} extra resources ${name}, got ${found.length}`)
    }
    if (!isReference(source)) return source.type === 'Selector' ? firstSorted(found, source.selector ?? {}, goType) : []
    if (found.length > 1) throw new GoError(`expected exactly one extra resource ${name}, got ${found.length}`)
    return found
  })
}

function withLists(response: RunFunctionResponse, lists: Map<string, KubeObject[]>, call: Call): RunFunctionResponse {
  const before = response.context ?? {}
  const context = withKey(before, EXTRA_RESOURCES_KEY, Object.fromEntries(lists))
  const node = call.source.at('spec', 'extraResources')
  const step = beginRule(
    call.step,
    'Put the objects in the context',
    { type: 'context', key: EXTRA_RESOURCES_KEY },
    node,
  )
  step.write({ store: 'context', ref: call.xr }, response.context, context, {
    paths: [[EXTRA_RESOURCES_KEY]],
    origin([, into, index, ...path]) {
      const object = lists.get(String(into))?.[Number(index)]
      return object === undefined ? step.source : pastedSource(object, path, call)
    },
  })
  return { ...response, context }
}

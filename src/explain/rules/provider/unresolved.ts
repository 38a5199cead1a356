import { mapAt, spellPath, stringAt, valueAt } from '../../../go/path.ts'
import { compact, isMap } from '../../../go/value.ts'
import { conditionOf } from '../../../kube/conditions.ts'
import { EXTERNAL_NAME, hasLabels, label, nameOf } from '../../../kube/object.ts'
import { appendDocument, fixOf } from '../../../kube/yaml/edit.ts'
import { namespaceFor } from '../../../simulate/provider/reference-sites.ts'
import type { Diagnostic, Fix } from '../../../trace/diagnostic.ts'
import { objectKey, typeKey, type TypeRef } from '../../../trace/place.ts'
import { lastBelow, type Read, type Step } from '../../../trace/step.ts'
import { listNames, nearestName, showValue, withArticle } from '../../../trace/wording.ts'
import { fieldName, sourceAt, standingsOf, type Standing } from './standing.ts'

type Cause = Pick<Diagnostic, 'severity' | 'message'>

/** Why a reference or a selector gives no value, round after round. */
export function unresolvedReference(standing: Standing): Diagnostic[] | undefined {
  const step = lastBelow(standing.pass, 'reference')
  const [asked, ...looked] = step?.reads ?? []
  if (step?.outcome !== 'waiting' || asked === undefined) return undefined
  const { field, target } = step.detail
  const others = standingsOf(standing.run).filter(
    ({ phase, ref }) => phase === standing.phase && typeKey(ref) === typeKey(target),
  )
  const { severity, message } = causeOf(step, asked, looked, others)
  return [
    {
      code: 'reference-unresolved',
      severity,
      message: `${standing.name} never gets its ${fieldName(field)}: ${message}`,
      source: sourceAt(standing, asked.path),
      step: step.id,
      fix: others.length === 0 ? standIn(standing, step.detail.target, asked, looked) : undefined,
    },
  ]
}

/** Adds a resource of the target's kind that only observes, for a dependency that lives outside the workspace. */
function standIn({ run, object }: Standing, target: TypeRef, asked: Read, looked: readonly Read[]): Fix | undefined {
  const selector = mapAt(asked.document, ...asked.path)
  const file = run.workspace.files.findLast(({ name, role }) => role === undefined && /\.ya?ml$/.test(name))
  if (file === undefined || selector?.matchControllerRef === true) return undefined
  const name = looked[0]?.place.ref.name ?? `existing-${target.kind.toLowerCase()}`
  const metadata = compact({
    name,
    namespace: namespaceFor(selector ?? {}, object),
    labels: selector?.matchLabels,
    annotations: { [EXTERNAL_NAME]: name },
  })
  const forProvider = compact({ region: stringAt(object, 'spec', 'forProvider', 'region') })
  const stub = { ...target, metadata, spec: { managementPolicies: ['Observe'], forProvider } }
  return fixOf(`Add ${withArticle(target.kind)} that exists already`, appendDocument(file, stub))
}

function causeOf(step: Step<'reference'>, asked: Read, looked: readonly Read[], others: readonly Standing[]): Cause {
  const { kind } = step.detail.target
  const absent = looked.find(({ document }) => document === undefined)?.place.ref
  // With none of its kind here, the target is most likely made elsewhere, as a shared network is.
  if (others.length === 0 && valueAt(asked.document, [...asked.path, 'matchControllerRef']) !== true) {
    const wanted = absent === undefined ? `that ${asked.path.at(-1)} matches` : `named "${absent.name}"`
    const message = `it needs ${withArticle(kind)} ${wanted}, and there is no ${typeKey(step.detail.target)} here. If your cluster has it, paste it or add one that exists already.`
    return { severity: 'info', message }
  }
  if (absent !== undefined) {
    const nearest = nearestName(
      absent.name,
      others.map(({ ref }) => ref.name),
    )
    const advice = nearest === undefined ? 'Paste it, or correct the name.' : `Did you mean "${nearest}"?`
    return { severity: 'warning', message: `there is no ${kind} named "${absent.name}". ${advice}` }
  }
  if (looked.length === 0) return { severity: 'warning', message: noMatch(asked, kind, others) }
  const empty = looked.find(({ document, path }) => !valueAt(document, path)) ?? looked[0]!
  const target = others.find(({ ref }) => objectKey(ref) === objectKey(empty.place.ref))
  const waits = `it waits for ${spellPath(empty.path)} of ${target?.name ?? `${kind} ${empty.place.ref.name}`}`
  // That resource's own failure is the finding that matters.
  if (conditionOf(target?.object, 'Synced')?.status === 'False') {
    return { severity: 'info', message: `${waits}, which is not Synced.` }
  }
  if (empty.path[0] === 'status') {
    return { severity: 'info', message: `${waits}, which the simulated cloud does not fill. Set it with cloudPatch.` }
  }
  return { severity: 'warning', message: `${waits}, which is never set.` }
}

function noMatch({ document, path }: Read, kind: string, others: readonly Standing[]): string {
  const selector = valueAt(document, path)
  const labels = mapAt(selector, 'matchLabels') ?? {}
  const start = `${path.at(-1)} matches no ${kind}.`
  if (others.length === 0)
    return `${start} With matchControllerRef, the same XR must compose one, and it has none in this API group.`
  const labelled = others.filter(({ object }) => hasLabels(object, labels)).map(({ object }) => nameOf(object))
  if (labelled.length > 0) {
    const why = isMap(selector) && selector.matchControllerRef === true ? 'controller or namespace' : 'namespace'
    return `${start} ${listNames(labelled)} would match, but for having another ${why}.`
  }
  const lacking = Object.entries(labels).filter(([key, value]) =>
    others.every(({ object }) => label(object, key) !== value),
  )
  return `${start} None has the labels ${showValue(lacking.length > 0 ? Object.fromEntries(lacking) : labels, 160)}.`
}

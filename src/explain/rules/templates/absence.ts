import { mapAt, spellPath, startsWith, valueAt, type Path } from '../../../go/path.ts'
import { isMap, jsonEqual, type ValueMap } from '../../../go/value.ts'
import { typeOf } from '../../../kube/object.ts'
import type { Fix } from '../../../trace/diagnostic.ts'
import { listNames, nearestName, showValue } from '../../../trace/wording.ts'
import { documentsOf } from '../../../workspace/workspace.ts'
import { MACHINERY, unappliedDefault, xrdSchema } from '../xrd-defaults.ts'
import { spellField, type Rendering } from './rendering.ts'

/** Why a field of the request is not there. */
export interface Absence {
  /** One or two sentences. */
  readonly why: string
  /** It may come in a later round, or from something that was not pasted. */
  readonly mayCome: boolean
  /** The text in the action to replace, and what to write. */
  readonly rewrite?: readonly [string, string]
  /** An edit elsewhere than in the action. */
  readonly fix?: Fix | undefined
}

const OBSERVED_XR = ['observed', 'composite', 'resource']
const DESIRED_XR = ['desired', 'composite', 'resource']
const SET_BY_CLUSTER = new Set<unknown>(['uid', 'creationTimestamp', 'generation', 'resourceVersion'])

export function firstAbsent(data: ValueMap, fields: readonly Path[]): Path | undefined {
  return fields.find((field) => (valueAt(data, field) ?? null) === null)
}

/** The name of the composed resource that a field is read from, when that resource is not observed. */
export function unobservedResource(data: ValueMap, field: Path): string | undefined {
  const name = field[2]
  const reads = startsWith(field, ['observed', 'resources']) && name !== undefined
  return reads && valueAt(data, field.slice(0, 3)) === undefined ? String(name) : undefined
}

function wrongState(data: ValueMap, field: Path): Absence | undefined {
  const observed = [...OBSERVED_XR, ...field.slice(DESIRED_XR.length)]
  if (!startsWith(field, DESIRED_XR) || valueAt(data, observed) === undefined) return undefined
  const why = `.desired.composite holds only what earlier steps wrote. The XR's own value is at ${spellField(observed)}.`
  return { why, mayCome: false, rewrite: ['.desired.composite', '.observed.composite'] }
}

/** The XR's field is asked for at the top, as in Helm, or with a level left out. */
function wrongRoot(data: ValueMap, field: Path): Absence | undefined {
  const rest = field.filter((key, index) => index > 2 || !OBSERVED_XR.includes(String(key)))
  const meant = [...OBSERVED_XR, ...rest]
  if (rest.length === 0 || meant.length === field.length || valueAt(data, meant) === undefined) return undefined
  const why = `${spellField(field)} is not in the request. The XR's field is at ${spellField(meant)}.`
  return { why, mayCome: false, rewrite: [` ${spellField(field)}`, ` ${spellField(meant)}`] }
}

function claimNamespace(data: ValueMap, field: Path): Absence | undefined {
  const hasClaim = valueAt(data, [...OBSERVED_XR, 'spec', 'claimRef', 'namespace']) !== undefined
  if (!hasClaim || !jsonEqual(field, [...OBSERVED_XR, 'metadata', 'namespace'])) return undefined
  const why = "Templates read the XR, which has no namespace. Its claim's is in spec.claimRef.namespace."
  return { why, mayCome: false, rewrite: ['.metadata.namespace', '.spec.claimRef.namespace'] }
}

function absentParent({ run, step }: Rendering, field: Path): Absence | undefined {
  const { data } = step.detail
  if (!startsWith(field, OBSERVED_XR)) return undefined
  const xrd = xrdSchema(run.workspace, typeOf(mapAt(data, ...OBSERVED_XR) ?? {}))
  const depth = deepestPresent(data, field).length - OBSERVED_XR.length
  const unapplied = unappliedDefault(xrd, field.slice(OBSERVED_XR.length), depth)
  return unapplied && { why: `It is not set, because ${unapplied.why}.`, mayCome: false, fix: unapplied.fix }
}

function deepestPresent(data: ValueMap, field: Path): Path {
  const length = field.findIndex((_, index) => (valueAt(data, field.slice(0, index + 1)) ?? null) === null)
  return field.slice(0, length < 0 ? field.length : length)
}

function misspelt(data: ValueMap, field: Path): Absence | undefined {
  const present = deepestPresent(data, field)
  const [parent, written] = [valueAt(data, present), String(field[present.length])]
  const name = isMap(parent) ? nearestName(written, Object.keys(parent)) : undefined
  const meant = name === undefined ? undefined : field.with(present.length, name)
  if (meant === undefined || valueAt(data, meant) === undefined || written === 'resources') return undefined
  const why = `${spellField(field)} is not set. The nearest field is ${spellField(meant)}.`
  return { why, mayCome: false, rewrite: /^\w+$/.test(name!) ? [`.${written}`, `.${name}`] : undefined }
}

function notYet(data: ValueMap, field: Path): Absence | undefined {
  const [root, group, , part, key] = field
  const later = (why: string): Absence => ({ why, mayCome: true })
  const resource = unobservedResource(data, field)
  if (resource !== undefined) return later(`The resource ${resource} is not observed until a reconcile has created it.`)
  if (root === 'extraResources' || root === 'requiredResources' || root === 'credentials' || root === 'context') {
    return later(`${spellField(field)} is not set. It may come from an object that is not pasted here.`)
  }
  if (root !== 'observed') return undefined
  if (field.includes('connectionDetails') || group === 'resources' || part === 'status') {
    return later(`${spellField(field)} is not set yet.`)
  }
  if (/claimRef|crossplane\.io\/claim-/.test(field.join()))
    return later(`${spellField(field)} is set only for a claim's XR.`)
  const byCluster = part === 'metadata' && SET_BY_CLUSTER.has(key)
  return byCluster ? later(`${spellField(field)} is set by the API server.`) : undefined
}

function unset({ run, step }: Rendering, field: Path): Absence {
  const { data } = step.detail
  const present = deepestPresent(data, field)
  const parent = valueAt(data, present)
  if (!isMap(parent))
    return { why: `The value of ${describe(present)} is ${showValue(parent ?? null)}.`, mayCome: false }
  const next = field.slice(0, present.length + 1)
  const keys = Object.keys(parent).filter((key) => !MACHINERY.test(key) && key !== next.at(-1))
  const beside = keys.length === 0 ? '' : ` Beside it there ${keys.length === 1 ? 'is' : 'are'} ${listNames(keys)}.`
  const why = `${describe(next)} is ${valueAt(data, next) === null ? 'null' : 'not set'}.${beside}`
  const mayDefault = startsWith(field, [...OBSERVED_XR, 'spec']) && documentsOf(run.workspace, 'xrd').length === 0
  const aside = mayDefault ? ' If its XRD has a default for it, paste the XRD.' : ''
  return { why: why.replace(/^t/, 'T') + aside, mayCome: false }
}

function describe(field: Path): string {
  const inXr = startsWith(field, OBSERVED_XR) && field.length > OBSERVED_XR.length
  return inXr ? `the XR's ${spellPath(field.slice(OBSERVED_XR.length))}` : spellField(field)
}

export function absenceOf(rendering: Rendering, field: Path): Absence {
  const { data } = rendering.step.detail
  return (
    claimNamespace(data, field) ??
    absentParent(rendering, field) ??
    wrongState(data, field) ??
    wrongRoot(data, field) ??
    misspelt(data, field) ??
    notYet(data, field) ??
    unset(rendering, field)
  )
}

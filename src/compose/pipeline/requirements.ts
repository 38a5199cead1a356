import { compareStrings } from '../../go/bytes.ts'
import { GoError, wrap } from '../../go/error.ts'
import { withFloats } from '../../go/numbers.ts'
import { listAt, mapAt, stringAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { compact, isMap, jsonEqual, type Value, type ValueMap } from '../../go/value.ts'
import { hasLabels, nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import type { Store } from '../../kube/store.ts'
import { inCluster } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import { showValue } from '../../trace/wording.ts'
import { getCached } from '../cache.ts'
import type { Pass } from '../composer.ts'
import type { Requirements, ResourceSelector, SecretData } from '../function.ts'
import { secretData, secretRef } from '../secrets.ts'
import type { PipelineStep } from './steps.ts'

// What Crossplane fetches for a function: Secrets, and the resources that the step or the function asks for.

export type Answers = ReadonlyMap<string, readonly KubeObject[]>
type Selectors = ReadonlyMap<string, ResourceSelector> | undefined

function matching(store: Store, selector: ResourceSelector): readonly KubeObject[] {
  const { apiVersion, kind, matchName, matchLabels = {} } = selector
  const namespace = selector.namespace || undefined
  if (matchName !== undefined) {
    const found = getCached(store, { apiVersion, kind, name: matchName, namespace })
    return found === undefined ? [] : [found]
  }
  const key = (object: KubeObject): string => `${namespaceOf(object) ?? ''}/${nameOf(object)}`
  return store
    .list(selector, namespace)
    .filter((object) => hasLabels(object, matchLabels))
    .sort((a, b) => compareStrings(key(a), key(b)))
}

function fetchOne(pass: Pass, name: string, asked: ResourceSelector, source: SourceRange): readonly KubeObject[] {
  const selector = pass.control.crossplane === 'v1' ? { ...asked, namespace: undefined } : asked
  const found = matching(pass.control.store, selector)
  const step = pass.step.begin('require', `Fetch ${name}`, { name, selector, found: found.length }, { source })
  for (const object of found) step.read(inCluster(refOf(object)), object)
  if (found.length === 0) step.end('waiting', `No ${selector.kind} matches.`)
  return found.map(withFloats)
}

export function fetchAll(pass: Pass, selectors: Selectors, { node }: PipelineStep): Answers {
  const source = node.at('input').range
  return new Map([...(selectors ?? [])].map(([name, selector]) => [name, fetchOne(pass, name, selector, source)]))
}

function labelsOf(written: ValueMap | undefined): ResourceSelector['matchLabels'] {
  const spell = (value: Value): string => (typeof value === 'string' ? value : showValue(value))
  return written && Object.fromEntries(Object.entries(written).map(([key, value]) => [key, spell(value)]))
}

/** The resources that the step's own `requirements` name. Crossplane 1 has no such field. */
export function fetchDeclared(pass: Pass, { value, node }: PipelineStep): Answers {
  const answers = new Map<string, readonly KubeObject[]>()
  if (pass.control.crossplane === 'v1') return answers
  for (const [index, entry] of listAt(value, 'requirements', 'requiredResources').entries()) {
    if (!isMap(entry)) continue
    const selector: ResourceSelector = {
      ...typeOf(entry),
      namespace: stringAt(entry, 'namespace'),
      matchName: stringAt(entry, 'name'),
      matchLabels: labelsOf(mapAt(entry, 'matchLabels')),
    }
    const name = stringAt(entry, 'requirementName') ?? ''
    answers.set(name, fetchOne(pass, name, selector, node.at('requirements', 'requiredResources', index).range))
  }
  return answers
}

/** The Secrets that the step names. Throws a `GoError` for one that does not exist. */
export function fetchCredentials(pass: Pass, { value, node, name: stepName }: PipelineStep): Map<string, SecretData> {
  const credentials = new Map<string, SecretData>()
  for (const [index, entry] of listAt(value, 'credentials').entries()) {
    const reference = mapAt(entry, 'secretRef')
    if (stringAt(entry, 'source') !== 'Secret' || reference === undefined) continue
    const name = stringAt(entry, 'name') ?? ''
    const ref = secretRef(stringAt(reference, 'name') ?? '', stringAt(reference, 'namespace'))
    const source = node.at('credentials', index).range
    const step = pass.step.begin('credential', `Read Secret ${ref.name}`, { name, secret: ref }, { source })
    const secret = getCached(pass.control.store, ref)
    step.read(inCluster(ref), secret, ['data'])
    if (secret === undefined) {
      const missing = new GoError(`${pass.control.render ? 'Secret' : 'secrets'} ${quote(ref.name)} not found`)
      step.end('failed', missing.message)
      throw wrap(
        `cannot get Composition pipeline step ${quote(stepName)} credential ${quote(name)} from Secret`,
        missing,
      )
    }
    credentials.set(name, secretData(secret))
  }
  return credentials
}

function asValue(selectors: Selectors): ValueMap {
  return Object.fromEntries([...(selectors ?? [])].map(([name, selector]) => [name, compact({ ...selector })]))
}

/** Equality as protobuf has it: no requirements are not the same as empty ones. */
export function sameRequirements(a: Requirements | undefined, b: Requirements | undefined): boolean {
  if (a === undefined || b === undefined) return a === b
  return (
    jsonEqual(asValue(a.extraResources), asValue(b.extraResources)) &&
    jsonEqual(asValue(a.resources), asValue(b.resources))
  )
}

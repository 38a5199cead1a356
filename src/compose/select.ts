import { GoError } from '../go/error.ts'
import { mapAt, stringAt } from '../go/path.ts'
import { isMap, type Value } from '../go/value.ts'
import { within } from '../go/within.ts'
import { hasLabels, label, nameOf, typeOf } from '../kube/object.ts'
import { inCluster } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { fieldRange } from '../trace/source.ts'
import type { Document } from '../workspace/workspace.ts'
import { attempt } from './attempt.ts'
import type { Pass } from './composer.ts'
import { MANAGER } from './control.ts'
import { compositeTypeOf, xrdOf } from './definition.ts'
import { machinery, machineryPath, withMachinery } from './machinery.ts'
import { COMPOSITE_LABEL, uidOf, withStrings } from './metadata.ts'
import { revisionFor } from './revisions.ts'

// What Crossplane settles about an XR before it composes anything.

async function save(pass: Pass, step: Recorder): Promise<void> {
  const request = { manager: MANAGER, step }
  pass.xr = await within('cannot update composite resource', () => pass.control.store.update(pass.xr, request))
}

function selectedName(pass: Pass): string | undefined {
  const reference = machinery(pass, 'compositionRef')
  return isMap(reference) ? (stringAt(reference, 'name') ?? '') : undefined
}

function choose(pass: Pass, name: string): void {
  pass.xr = withMachinery(pass, 'compositionRef', { name })
}

function isFor(composition: Document, { xr }: Pass): boolean {
  const [wanted, actual] = [compositeTypeOf(composition), typeOf(xr)]
  return wanted.apiVersion === actual.apiVersion && wanted.kind === actual.kind
}

/** The XRD's enforced Composition, else the XR's own reference, else the XRD's default, else one that fits. */
async function selectInCluster(pass: Pass, step: Recorder<'select'>): Promise<void> {
  const xrd = xrdOf(pass.control, pass.ref)?.value
  const enforced = stringAt(xrd, 'spec', 'enforcedCompositionRef', 'name')
  if (enforced !== undefined && selectedName(pass) !== enforced) {
    choose(pass, enforced)
    await save(pass, step)
  }
  if (selectedName(pass) !== undefined) return
  const selector = machinery(pass, 'compositionSelector')
  const fallback = stringAt(xrd, 'spec', 'defaultCompositionRef', 'name')
  if (selector === undefined && fallback !== undefined) return choose(pass, fallback)
  step.read(inCluster(pass.ref), pass.xr, machineryPath(pass.legacy, 'compositionSelector'))
  const labels = mapAt(selector, 'matchLabels') ?? {}
  const candidates = pass.control.compositions
    .filter((composition) => isFor(composition, pass) && hasLabels(composition.value, labels))
    .map(({ value }) => nameOf(value))
  if (candidates[0] === undefined) throw new GoError('no compatible Compositions found')
  step.detail = { candidates }
  choose(pass, candidates[0])
  await save(pass, step)
}

function defaultRevisionSelector(pass: Pass): Value | undefined {
  const chosen = machinery(pass, 'compositionRevisionSelector') ?? machinery(pass, 'compositionRevisionRef')
  if (pass.control.crossplane === 'v1' || chosen !== undefined) return undefined
  return mapAt(xrdOf(pass.control, pass.ref)?.value, 'spec', 'defaultCompositionRevisionSelector')
}

async function fetchRevision(pass: Pass, step: Recorder): Promise<Document> {
  const selector = defaultRevisionSelector(pass)
  if (selector !== undefined) pass.xr = withMachinery(pass, 'compositionRevisionSelector', selector)
  const { name, composition } = revisionFor(pass, selectedName(pass) ?? '')
  if (stringAt(machinery(pass, 'compositionRevisionRef'), 'name') !== name) {
    pass.xr = withMachinery(pass, 'compositionRevisionRef', { name })
    await save(pass, step)
  }
  return composition
}

/** Labels the XR as the root of its names, and gives it a connection Secret where the Composition asks for one. */
async function configure(pass: Pass, composition: Document, step: Recorder): Promise<void> {
  if (!label(pass.xr, COMPOSITE_LABEL)) {
    pass.xr = withStrings(pass.xr, 'labels', { [COMPOSITE_LABEL]: pass.ref.name }, pass.control.crossplane)
    await save(pass, step)
  }
  if (!isFor(composition, pass)) {
    const source = fieldRange(composition.source.at('spec', 'compositeTypeRef'))
    const message = 'referenced composition is not compatible with this composite resource'
    step.begin('select', 'Check the type', {}, { source }).end('failed', message)
    throw new GoError(message)
  }
  const namespace = stringAt(composition.value, 'spec', 'writeConnectionSecretsToNamespace')
  if (namespace === undefined || (pass.legacy && isMap(machinery(pass, 'writeConnectionSecretToRef')))) return
  if (pass.legacy) pass.xr = withMachinery(pass, 'writeConnectionSecretToRef', { name: uidOf(pass.xr), namespace })
  await save(pass, step)
}

/** Settles which Composition the XR uses, and readies the XR for it. Throws a `GoError`. */
export function selectComposition(pass: Pass): Promise<Document> {
  const step = pass.step.begin('select', 'Select the Composition', {})
  step.read(inCluster(pass.ref), pass.xr, machineryPath(pass.legacy, 'compositionRef'))
  return attempt(step, async () => {
    const given = pass.control.render?.composition
    const before = selectedName(pass)
    if (given !== undefined) choose(pass, nameOf(given.value))
    else await within('cannot select Composition', () => selectInCluster(pass, step))
    if (selectedName(pass) !== before) {
      const message = `Successfully selected composition: ${selectedName(pass)}`
      pass.events.push({ severity: 'Normal', reason: 'SelectComposition', message })
    }
    const composition = given ?? (await within('cannot fetch Composition', () => fetchRevision(pass, step)))
    step.detail = { ...step.detail, composition: composition.value, node: composition.source }
    await within('cannot configure composite resource', () => configure(pass, composition, step))
    return composition
  })
}

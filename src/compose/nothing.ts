import type { Catalog } from '../catalog/catalog.ts'
import { annotation, RESOURCE_NAME, typeOf } from '../kube/object.ts'
import { fixOf, replaceValue } from '../kube/yaml/edit.ts'
import type { Diagnostic, Fix } from '../trace/diagnostic.ts'
import { groupOf } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import { fieldRange } from '../trace/source.ts'
import { nearestName } from '../trace/wording.ts'
import { documentsOf, type Document, type Workspace } from '../workspace/workspace.ts'
import { compositeTypeOf } from './definition.ts'

type Explanation = Omit<Diagnostic, 'severity'>

async function exampleFix(definition: Document, workspace: Workspace, catalog?: Catalog): Promise<Fix | undefined> {
  const typed = catalog && (await (await import('./destinations.ts')).readsByDestination(definition.value, catalog))
  return (await import('../workspace/example/xr.ts')).exampleXrFix(definition, workspace, typed)
}

async function noComposition(workspace: Workspace): Promise<Explanation> {
  const subject = documentsOf(workspace, 'xr')[0] ?? documentsOf(workspace, 'xrd')[0] ?? workspace.documents[0]
  const message =
    subject?.role === 'xr'
      ? `There is no Composition for this ${typeOf(subject.value).kind}. Paste one whose compositeTypeRef names it.`
      : 'There is nothing to render. Paste a Composition, and an XR or a claim of its type.'
  const fix = subject?.role === 'xrd' ? await exampleFix(subject, workspace) : undefined
  return { code: 'composition-missing', message, source: subject && fieldRange(subject.source.at('kind')), fix }
}

/** A pasted object that was likely meant as the Composition's XR, and has a slip in its kind or its group. */
function nearMiss(composition: Document, workspace: Workspace): Explanation | undefined {
  const wanted = compositeTypeOf(composition)
  for (const { value, source } of [...documentsOf(workspace, 'xr'), ...documentsOf(workspace, 'required')]) {
    const { apiVersion, kind } = typeOf(value)
    const sameGroup = groupOf(apiVersion) === groupOf(wanted.apiVersion)
    const field = kind === wanted.kind ? 'apiVersion' : sameGroup ? 'kind' : undefined
    if (field === undefined || annotation(value, RESOURCE_NAME) !== undefined) continue
    const isSlip = field === 'apiVersion' || nearestName(kind, [wanted.kind]) !== undefined
    const advice = isSlip ? `Write ${field}: ${wanted[field]}.` : 'If it is a claim of that XR, paste the XRD too.'
    return {
      code: 'composite-type-mismatch',
      message: `The Composition is for ${wanted.kind} in ${wanted.apiVersion}, and this is ${kind} in ${apiVersion}. ${advice}`,
      source: fieldRange(source.at(field)),
      fix: isSlip ? fixOf(`Change it to ${wanted[field]}`, replaceValue(source.at(field), wanted[field])) : undefined,
    }
  }
  return undefined
}

async function noComposite(
  composition: Document,
  workspace: Workspace,
  catalog: Catalog | undefined,
): Promise<Explanation> {
  const { apiVersion, kind } = compositeTypeOf(composition)
  return {
    code: 'composite-missing',
    message: kind
      ? `There is no XR for this Composition. Paste one with apiVersion: ${apiVersion} and kind: ${kind}, or its claim.`
      : 'This Composition names no type of XR. Give it spec.compositeTypeRef, with an apiVersion and a kind.',
    source: composition.source.at('spec', 'compositeTypeRef').keyRange ?? composition.source.range,
    fix: kind ? await exampleFix(composition, workspace, catalog) : undefined,
  }
}

/** Says what a workspace lacks, when it has no XR or no Composition. With a catalogue, an example XR gets the right types. */
export async function reportNothingToCompose(workspace: Workspace, step: Recorder, catalog?: Catalog): Promise<void> {
  const [composition] = documentsOf(workspace, 'composition')
  const explanation =
    composition === undefined
      ? await noComposition(workspace)
      : (nearMiss(composition, workspace) ?? (await noComposite(composition, workspace, catalog)))
  step.report({ ...explanation, severity: 'error' })
}

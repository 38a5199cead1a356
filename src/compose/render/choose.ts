import { mapAt, stringAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { hasLabels, nameOf, namespaceOf, typeOf } from '../../kube/object.ts'
import { groupOf, typeKey, type TypeRef } from '../../trace/place.ts'
import { documentsOf, type Document, type Workspace } from '../../workspace/workspace.ts'
import { claimedType, compositeTypeOf, controllerFor, xrdOf } from '../definition.ts'

/** The documents that one render is about. */
export interface Chosen {
  /** An XR, or a claim of one. */
  readonly subject: Document
  /** The XR's type. */
  readonly type: TypeRef
  readonly isClaim: boolean
  readonly composition: Document
  readonly xrd: Document | undefined
}

/** Whether the user said what a document is for, by its file's role. */
export function isAssigned({ files }: Workspace, { source }: Document): boolean {
  return files.some(({ name, role }) => role !== undefined && name === source.range.file)
}

/** The name or else the labels by which a cluster would pick the Composition of an XR or a claim. */
export function compositionWanted(subject: Document, xrd: Document | undefined): { name?: string; labels: ValueMap } {
  const fields = mapAt(subject.value, 'spec', 'crossplane') ?? mapAt(subject.value, 'spec')
  const labels = mapAt(fields, 'compositionSelector', 'matchLabels')
  const name =
    stringAt(xrd?.value, 'spec', 'enforcedCompositionRef', 'name') ??
    stringAt(fields, 'compositionRef', 'name') ??
    (labels === undefined ? stringAt(xrd?.value, 'spec', 'defaultCompositionRef', 'name') : undefined)
  return { name, labels: labels ?? {} }
}

/** Of the Compositions for an XR's type, the one that a cluster would pick. */
function preferred(fitting: readonly Document[], subject: Document, xrd: Document | undefined): Document | undefined {
  const { name, labels } = compositionWanted(subject, xrd)
  return (
    fitting.find(({ value }) => nameOf(value) === name) ??
    fitting.find(({ value }) => hasLabels(value, labels)) ??
    fitting[0]
  )
}

/** The first XR or claim, with its Composition and XRD. Undefined when there is no XR or no Composition. */
export function choose(workspace: Workspace): Chosen | undefined {
  const definitions = { compositions: documentsOf(workspace, 'composition'), xrds: documentsOf(workspace, 'xrd') }
  // An XR that another XR composed is pasted with the annotation of an observed resource.
  const isComposite = ({ value }: Document): boolean => controllerFor(definitions, typeOf(value)) === 'composite'
  const subject = documentsOf(workspace, 'xr')[0] ?? documentsOf(workspace, 'observed').find(isComposite)
  const [first] = definitions.compositions
  if (subject === undefined || first === undefined) return undefined
  const own = typeOf(subject.value)
  // Where no XRD names the claim's kind, the kind itself or a namespace must mark it, within the XR's API group.
  const composite = compositeTypeOf(first)
  const hasNamespace = xrdOf(definitions, composite) === undefined && namespaceOf(subject.value) !== undefined
  const looksLikeClaim =
    controllerFor(definitions, own) === undefined &&
    (hasNamespace || composite.kind === `X${own.kind}`) &&
    groupOf(own.apiVersion) === groupOf(composite.apiVersion)
  const claimed = looksLikeClaim ? { ...own, kind: composite.kind } : claimedType(definitions, own)
  const type = claimed ?? own
  const xrd = xrdOf(definitions, type) ?? definitions.xrds.find((document) => isAssigned(workspace, document))
  const ofKind = definitions.compositions.filter((each) => typeKey(compositeTypeOf(each)) === typeKey(type))
  const fitting = ofKind.filter((each) => compositeTypeOf(each).apiVersion === type.apiVersion)
  const composition = preferred(fitting, subject, xrd) ?? ofKind[0] ?? first
  return { subject, type, isClaim: claimed !== undefined, composition, xrd }
}

import { listAt, mapAt, stringAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { label, nameOf, namespaceOf, type KubeObject } from '../../kube/object.ts'
import { fixOf, replaceValue, setField } from '../../kube/yaml/edit.ts'
import type { Fix } from '../../trace/diagnostic.ts'
import { groupOf, versionOf } from '../../trace/place.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'
import { withArticle } from '../../trace/wording.ts'
import type { Document } from '../../workspace/workspace.ts'
import { compositeTypeOf } from '../definition.ts'
import { otherController, uidOf } from '../metadata.ts'
import type { Chosen } from './choose.ts'
import { Refusal } from './refusal.ts'

// What `crossplane composition render` checks before it reconciles. Each check throws a `Refusal`.

function checkType({ composition, type }: Chosen): void {
  const wanted = compositeTypeOf(composition)
  for (const field of ['kind', 'apiVersion'] as const) {
    if (wanted[field] === type[field]) continue
    throw new Refusal(
      `composition's compositeTypeRef.${field} (${wanted[field]}) does not match XR's ${field} (${type[field]})`,
      {
        code: 'composite-type-mismatch',
        message: `This Composition is for ${field} ${quote(wanted[field])}, but the XR has ${quote(type[field])}. Make the two the same.`,
        source: fieldRange(composition.source.at('spec', 'compositeTypeRef', field)),
      },
    )
  }
}

function checkSelector({ subject, composition }: Chosen): void {
  const path = ['spec', 'crossplane', 'compositionSelector', 'matchLabels']
  const name = quote(nameOf(composition.value))
  for (const [key, wanted] of Object.entries(mapAt(subject.value, ...path) ?? {})) {
    const actual = label(composition.value, key)
    if (typeof wanted !== 'string' || actual === wanted) continue
    const message =
      actual === undefined
        ? `composition ${name} is missing required label ${quote(key)}`
        : `composition ${name} has incorrect value for label ${quote(key)}: want ${quote(wanted)}, got ${quote(actual)}`
    throw new Refusal(message, {
      code: 'composition-not-selected',
      message: `The XR selects a Composition labelled ${key}: ${wanted}, and ${name} has ${actual === undefined ? 'no such label' : `${key}: ${actual}`}.`,
      source: fieldRange(subject.source.at(...path, key)),
    })
  }
}

function checkMode({ composition: { value, source } }: Chosen): void {
  if (stringAt(value, 'spec', 'mode') === 'Pipeline') return
  const mode = source.at('spec', 'mode')
  throw new Refusal(
    `render only supports Composition Function pipelines: Composition ${quote(nameOf(value))} must use spec.mode: Pipeline`,
    {
      code: 'pipeline-mode-missing',
      message: 'crossplane render takes a pipeline only from a Composition that says so. Write mode: Pipeline in spec.',
      source: mode.exact ? fieldRange(mode) : source.at('spec', 'pipeline').keyRange,
      fix: fixOf(
        'Set mode: Pipeline',
        mode.exact ? replaceValue(mode, 'Pipeline') : setField(source.at('spec'), ['mode'], 'Pipeline'),
      ),
    },
  )
}

export function checkComposition(chosen: Chosen): void {
  checkType(chosen)
  checkSelector(chosen)
  checkMode(chosen)
}

/** The position, in the XRD's `versions`, of the XR's own. */
export function versionIndex({ type }: Chosen, xrd: Document, xrName: string): number {
  const versions = listAt(xrd.value, 'spec', 'versions').map((version) => stringAt(version, 'name'))
  const group = stringAt(xrd.value, 'spec', 'group') ?? ''
  const index = group === groupOf(type.apiVersion) ? versions.indexOf(versionOf(type.apiVersion)) : -1
  if (index >= 0) return index
  throw new Refusal(
    `cannot apply XRD defaults to XR ${quote(xrName)}: the specified API version '${type.apiVersion}' does not exist in the XRD`,
    {
      code: 'xrd-mismatch',
      message: `The XR's apiVersion is ${type.apiVersion}, and this XRD defines ${versions.map((name) => `${group}/${name}`).join(', ') || 'no version'}.`,
      source: xrd.source.at('spec', 'versions').keyRange ?? xrd.source.range,
    },
  )
}

export function checkXrdSchemas({ value, source }: Document, xrName: string): void {
  const index = listAt(value, 'spec', 'versions').findIndex((version) => mapAt(version, 'schema') === undefined)
  if (index < 0) return
  const name = quote(nameOf(value))
  throw new Refusal(
    `cannot apply XRD defaults to XR ${quote(xrName)}: cannot derive CRD from XRD ${name}: ` +
      `cannot generate CRD for "Composite Resource" ${name}: custom resource validation cannot be nil`,
    {
      code: 'xrd-mismatch',
      message: 'Each version of an XRD needs a schema. Write schema: {openAPIV3Schema: {type: object}}.',
      source: source.at('spec', 'versions', index).range,
    },
  )
}

export function checkXrdKind({ type }: Chosen, { value, source }: Document): void {
  const kind = stringAt(value, 'spec', 'names', 'kind') ?? ''
  if (kind === type.kind) return
  const group = groupOf(type.apiVersion)
  throw new Refusal(
    `cannot select composite resource schema: CompositeResourceDefinition ${quote(nameOf(value))} ` +
      `(composite Group=${group} Kind=${kind}) does not match the input XR's Group=${group} Kind=${type.kind}`,
    {
      code: 'xrd-mismatch',
      message: `This XRD defines ${kind}, but the XR is ${withArticle(type.kind)}.`,
      source: fieldRange(source.at('spec', 'names', 'kind')),
    },
  )
}

/** Why an observed resource cannot be the XR's: in the real command's words, and in ours. */
interface Stray {
  readonly error: string
  readonly advice: string
  readonly node: SourceNode
  readonly fix: Fix | undefined
}

function* strays(xr: KubeObject, { value, source }: Document, { subject, isClaim }: Chosen): Generator<Stray> {
  const [what, metadata] = [`observed resource ${nameOf(value)}`, source.at('metadata')]
  const owner = otherController(value, xr)
  if (owner !== undefined) {
    const uid = stringAt(owner, 'uid')
    const isSameXr = uid !== undefined && !isClaim && owner.name === nameOf(xr) && uidOf(subject.value) === ''
    yield {
      error: `${what} has a controller ref but is not controlled by the XR`,
      advice: `The XR's uid is ${uidOf(xr)}. Give the XR the uid of this owner, or remove ownerReferences.`,
      node: metadata.at('ownerReferences'),
      fix: isSameXr
        ? fixOf("Give the XR this owner's uid", setField(subject.source, ['metadata', 'uid'], uid))
        : undefined,
    }
  }
  const namespace = namespaceOf(xr)
  if (namespace !== undefined && namespaceOf(value) !== namespace) {
    yield {
      error: `${what} is not in the same namespace as the XR`,
      advice: `Write namespace: ${namespace}.`,
      node: metadata.at('namespace'),
      fix: fixOf(`Set namespace: ${namespace}`, setField(metadata, ['namespace'], namespace)),
    }
  }
}

export function checkObserved(xr: KubeObject, observed: readonly Document[], chosen: Chosen): void {
  const found = observed.flatMap((each) => [...strays(xr, each, chosen)])
  const [first] = found
  if (first === undefined) return
  const errors = found.length > 1 ? `[${found.map(({ error }) => error).join(', ')}]` : first.error
  throw new Refusal(`invalid observed resources: ${errors}`, {
    code: 'observed-not-composed',
    message: `The ${first.error}. ${first.advice}`,
    source: fieldRange(first.node),
    fix: first.fix,
  })
}

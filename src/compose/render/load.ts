import { sha1 } from '@noble/hashes/legacy.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { toBytes, toHex } from '../../go/bytes.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { compact, isMap } from '../../go/value.ts'
import { nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { applyDefaults, defaultOrigin } from '../../kube/schema/defaults.ts'
import { groupOf, inCluster, versionOf, type ObjectRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { fieldRange, pastedAt } from '../../trace/source.ts'
import type { Document } from '../../workspace/workspace.ts'
import type { Version } from '../control.ts'
import { derivedSchema } from '../derived-schema.ts'
import {
  CLAIM_NAME_LABEL,
  CLAIM_NAMESPACE_LABEL,
  COMPOSITE_LABEL,
  stringsOf,
  uidOf,
  withMetadata,
} from '../metadata.ts'
import { checkXrdKind, checkXrdSchemas, versionIndex } from './checks.ts'
import type { Chosen } from './choose.ts'
import type { PlainStore } from './plain-store.ts'

// How the pasted XR or claim becomes the XR that `render` reconciles.

/** The XR that `crossplane xr generate --name <claim>-xxxxx` makes of a claim. */
function claimedXr({ subject: { value: claim }, type }: Chosen, version: Version): KubeObject {
  const [name, namespace] = [nameOf(claim), namespaceOf(claim) ?? '']
  const annotations = stringsOf(claim, 'annotations', version)
  const { [COMPOSITE_LABEL]: _dropped, ...labels } = stringsOf(claim, 'labels', version)
  return {
    ...type,
    metadata: compact({
      name: `${name}-xxxxx`,
      annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
      labels: { ...labels, [CLAIM_NAME_LABEL]: name, [CLAIM_NAMESPACE_LABEL]: namespace },
    }),
    spec: { ...mapAt(claim, 'spec'), claimRef: { ...typeOf(claim), name, namespace } },
  }
}

/** The version 5 UUID that the real command gives an XR that has no UID. */
function uidFor({ apiVersion, kind, namespace = '', name }: ObjectRef): string {
  const text = `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind}\0${namespace}\0${name}`
  const bytes = sha1(concatBytes(new Uint8Array(16), toBytes(text))).slice(0, 16)
  bytes[6] = (bytes[6]! & 0x0f) | 0x50
  bytes[8] = (bytes[8]! & 0x3f) | 0x80
  return toHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

function loadDefaults(
  chosen: Chosen,
  xrd: Document,
  xr: KubeObject,
  version: Version,
  store: PlainStore,
  loading: Recorder,
  root: Recorder,
): KubeObject {
  checkXrdSchemas(xrd, nameOf(xr))
  const path = ['spec', 'versions', versionIndex(chosen, xrd, nameOf(xr)), 'schema', 'openAPIV3Schema']
  checkXrdKind(chosen, xrd)
  // No API server has given the XRD its own defaults, so one with no scope is a legacy one in either API version.
  const layout =
    (stringAt(xrd.value, 'spec', 'scope') ?? 'LegacyCluster') === 'LegacyCluster' ? 'LegacyCluster' : 'Cluster'
  const schema = derivedSchema(xrd.value, mapAt(xrd.value, ...path) ?? {}, layout, version)
  const { value, defaulted } = loading.metering(() => applyDefaults(xr, schema))
  if (defaulted.length === 0) return xr
  const node = xrd.source.at(...path)
  const step = root.begin('load', "Apply the XRD's defaults", null, {
    source: node.range,
    subject: inCluster(refOf(xr)),
  })
  store.load(value, step, defaultOrigin(defaulted, node))
  return value
}

/** With no XRD, only a claim that is named as its XR is, without the X, is beyond doubt. */
function noteGuessedClaim({ subject, type }: Chosen, step: Recorder): void {
  const { kind } = typeOf(subject.value)
  if (type.kind === `X${kind}`) return
  step.report({
    code: 'claim-assumed',
    severity: 'info',
    message: `The Composition is for ${type.kind}, so this ${kind} is taken to be a claim of one. If it is, paste the XRD too. If not, write kind: ${type.kind}.`,
    source: fieldRange(subject.source.at('kind')),
  })
}

/** Puts the XR in the store with its defaults, and gives it with a UID. Throws a `Refusal` for another XR's XRD. */
export function loadXr(chosen: Chosen, version: Version, store: PlainStore, root: Recorder): KubeObject {
  const { subject, isClaim, xrd } = chosen
  let xr = isClaim ? claimedXr(chosen, version) : subject.value
  const title = isClaim ? `Make an XR of the claim ${nameOf(subject.value)}` : `Read ${nameOf(xr)}`
  const step = root.begin('load', title, null, { source: subject.source.range, subject: inCluster(refOf(xr)) })
  store.load(xr, step, pastedAt(subject.source))
  if (isClaim && xrd === undefined) noteGuessedClaim(chosen, step)
  if (xrd !== undefined) xr = loadDefaults(chosen, xrd, xr, version, store, step, root)
  if (uidOf(xr) === '') xr = withMetadata(xr, 'uid', uidFor(refOf(xr)))
  return version === 'v2' && isMap(xr.metadata) ? withMetadata(xr, 'resourceVersion', '999') : xr
}

import { withIntegers } from '../../go/numbers.ts'
import { withKey, type ValueMap } from '../../go/value.ts'
import { ownerKey, ownersAfterUpdate, serverSideApply, type Applied } from '../../kube/apply/owners.ts'
import { mergePatch } from '../../kube/merge-patch.ts'
import { namespaceOf, type KubeObject } from '../../kube/object.ts'
import type { ObjectRef } from '../../trace/place.ts'
import type { StepDetails } from '../../trace/step.ts'
import type { Admission } from './admission.ts'
import { sharing, withinReach, withMetadataFields, withServerFields } from './bookkeeping.ts'
import type { Kind } from './kind.ts'
import type { Entry } from './records.ts'

export type Verb = StepDetails['request']['verb']

/** A write, once the API server knows which object it is about. */
export interface Proposal {
  readonly verb: Verb
  readonly at: ObjectRef
  readonly kind: Kind
  /** An object, or a merge patch. */
  readonly body: ValueMap
  readonly manager: string
  readonly subresource: 'status' | undefined
}

export function ownerOf({ manager, verb, subresource }: Proposal): string {
  return ownerKey(manager, verb === 'apply' ? 'Apply' : 'Update', subresource)
}

/** The object that a write asks for, as it would be stored. It is the stored one itself if nothing would change. */
function settle(asked: KubeObject, entry: Entry | undefined, proposal: Proposal, admission: Admission): KubeObject {
  const { verb, at, kind, subresource } = proposal
  const old = entry?.object
  if (asked === old) return asked
  let object = withServerFields(withinReach(asked, old, kind, subresource !== undefined), old)
  if (verb !== 'apply') admission.checkDecodable(object, old)
  for (const merge of entry?.pinned ?? []) object = mergePatch(object, { status: merge })
  if (namespaceOf(object) !== at.namespace) object = withMetadataFields(object, { namespace: at.namespace })
  object = sharing(withKey(object, 'apiVersion', kind.storedAs ?? at.apiVersion), old)
  return object === old ? object : sharing(admission.normalize(object, old, verb !== 'apply'), old)
}

/** What a write makes of an object and its owners. Throws an `ApiError` if it is refused. */
export async function admit(proposal: Proposal, entry: Entry | undefined, admission: Admission): Promise<Applied> {
  const { verb, at, kind, subresource } = proposal
  const body = withIntegers(proposal.body)
  let applied: Applied | undefined
  if (verb === 'apply') {
    admission.checkApplied(body, at)
    const reachable = withinReach(withServerFields(body, undefined), undefined, kind, subresource !== undefined)
    applied = serverSideApply(entry, reachable, ownerOf(proposal), kind.applySchema)
  }
  const asked = applied?.object ?? (verb === 'patch' ? mergePatch(entry?.object ?? {}, body) : body)
  const object = settle(asked, entry, proposal, admission)
  if (object === entry?.object) return { object, owners: (applied ?? entry).owners }
  await admission.validate(object, entry?.object, subresource !== undefined)
  if (applied !== undefined) return { ...applied, object }
  return { object, owners: ownersAfterUpdate(entry, object, ownerOf(proposal), kind.applySchema) }
}

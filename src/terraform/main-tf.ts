import { PROVIDER_BLOCKS } from '../catalog/behaviours.ts'
import type { KindFacts } from '../catalog/kind.ts'
import { formatDuration, SECOND } from '../go/duration.ts'
import { stringAt } from '../go/path.ts'
import { compact, own, type ValueMap } from '../go/value.ts'
import { isDeleting, nameOf, type KubeObject } from '../kube/object.ts'
import type { Arguments } from './arguments.ts'

/** The resource's own block of `main.tf.json`. */
export function resourceBlock(facts: KindFacts, resource: KubeObject, { values, ignoreChanges }: Arguments): ValueMap {
  const timeouts = Object.entries(facts.timeouts).map(([operation, seconds]) => [
    operation,
    formatDuration(BigInt(seconds) * SECOND),
  ])
  return {
    ...values,
    lifecycle: {
      ...(ignoreChanges.length > 0 && { ignore_changes: ignoreChanges }),
      prevent_destroy: !isDeleting(resource),
    },
    ...(timeouts.length > 0 && { timeouts: Object.fromEntries(timeouts) }),
  }
}

/** The whole file. Of the provider's settings it holds only those that the resource itself supplies. */
export function mainTf(facts: KindFacts, resource: KubeObject, block: ValueMap): ValueMap {
  const { name, source, version } = facts.provider
  const { copied, fixed } = own(PROVIDER_BLOCKS, name) ?? {}
  const supplied = copied && { [copied]: stringAt(resource, 'spec', 'forProvider', copied) }
  return {
    provider: { [name]: compact({ ...fixed, ...supplied }) },
    resource: { [facts.schema.type]: { [nameOf(resource)]: block } },
    terraform: { required_providers: { [name]: compact({ source, version }) } },
  }
}

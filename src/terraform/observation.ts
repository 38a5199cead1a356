import type { KindFacts } from '../catalog/kind.ts'
import type { ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import { asSaved, withFieldNames, withSingletonLists, withTerraformNames } from './fields.ts'
import { inOwnVersion, watched, watchedSection } from './versions.ts'

/** `status.atProvider` for a Terraform state. It has no field for a sensitive attribute. */
export function toAtProvider(facts: KindFacts, state: ValueMap): ValueMap {
  const { atProvider } = watched(facts)
  return inOwnVersion(facts, 'atProvider', asSaved(atProvider, withFieldNames(atProvider, state)))
}

/** The Terraform attributes that a resource's `status.atProvider` holds. */
export function fromAtProvider(facts: KindFacts, resource: KubeObject): ValueMap {
  const { atProvider } = watched(facts)
  return withSingletonLists(atProvider, withTerraformNames(atProvider, watchedSection(facts, resource, 'atProvider')))
}

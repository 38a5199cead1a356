import { Catalog } from '../catalog/catalog.ts'
import { goMessage } from '../go/error.ts'
import { isMap, type ValueMap } from '../go/value.ts'
import { typeOf, type KubeObject } from '../kube/object.ts'
import { factsOf, whyNotBacked } from '../terraform/backing.ts'
import { lateInitialized } from '../terraform/late-init.ts'
import type { Settings } from './settings.ts'

export interface LateInitializeResult {
  readonly resource: KubeObject
  readonly changed: boolean
  /** Why the resource came back as it was given. */
  readonly error?: string
}

/** A managed resource after late initialisation from Terraform attributes. Management policies are not consulted. */
export async function lateInitialize(
  resource: KubeObject,
  state: ValueMap | null,
  settings: Settings,
): Promise<LateInitializeResult> {
  if (!isMap(resource)) return { resource, changed: false, error: 'The resource is not an object.' }
  const type = typeOf(resource)
  const lookup = await new Catalog(settings.loadPack).lookup(type.apiVersion, type.kind)
  const facts = factsOf(lookup)
  if (facts === undefined) return { resource, changed: false, error: whyNotBacked(type, lookup) }
  try {
    const result = lateInitialized(facts, resource, isMap(state) ? state : {})
    return { resource: result.resource, changed: result.changed }
  } catch (error) {
    return { resource, changed: false, error: goMessage(error) }
  }
}

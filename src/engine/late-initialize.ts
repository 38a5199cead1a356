import { Catalog } from '../catalog/catalog.ts'
import { goMessage } from '../go/error.ts'
import type { ValueMap } from '../go/value.ts'
import { typeOf, type KubeObject } from '../kube/object.ts'
import { factsOf, whyNotBacked } from '../terraform/backing.ts'
import { lateInitialized } from '../terraform/late-init.ts'
import { BadArgument, objectArgument } from './arguments.ts'
import type { Settings } from './settings.ts'

export interface LateInitializeResult {
  readonly resource: KubeObject
  readonly changed: boolean
  /** Why the resource came back as it was given. */
  readonly error?: string
  /** Set when the arguments were refused. */
  readonly code?: BadArgument['code']
}

/** A managed resource after late initialization from Terraform attributes. Management policies are not consulted. */
export async function lateInitialize(
  resource: KubeObject,
  state: ValueMap | null,
  settings: Settings,
): Promise<LateInitializeResult> {
  try {
    const [object, attributes] = [objectArgument('resource', resource), objectArgument('state', state ?? {})]
    const type = typeOf(object)
    const lookup = await new Catalog(settings.loadPack).lookup(type.apiVersion, type.kind)
    const facts = factsOf(lookup)
    if (facts === undefined) return { resource, changed: false, error: whyNotBacked(type, lookup) }
    const result = lateInitialized(facts, object, attributes)
    return { resource: result.resource, changed: result.changed }
  } catch (error) {
    if (error instanceof BadArgument) return { resource, changed: false, error: error.message, code: error.code }
    return { resource, changed: false, error: goMessage(error) }
  }
}

import type { KindFacts } from '../catalog/kind.ts'
import { encodeBase64 } from '../go/base64.ts'
import { SECOND } from '../go/duration.ts'
import { marshal } from '../go/json.ts'
import { stringAt } from '../go/path.ts'
import { compact, type ValueMap } from '../go/value.ts'
import { annotation, nameOf, type KubeObject } from '../kube/object.ts'

const TERRAFORM_VERSION = '1.5.5'
const PROVIDER_META = 'upjet.crossplane.io/provider-meta'
/** The key under which the plugin SDK keeps timeouts in a resource's private data. */
const TIMEOUTS_KEY = 'e2bfb730-ecaa-11e6-8f88-34363bc7c4c0'

/** The `terraform.tfstate` that Upjet synthesises around a resource's attributes. */
export function stateFile(facts: KindFacts, resource: KubeObject, attributes: ValueMap): ValueMap {
  const instance = compact({ schema_version: facts.schema.version, attributes, private: privateData(facts, resource) })
  return {
    version: 4,
    terraform_version: TERRAFORM_VERSION,
    serial: 1,
    lineage: stringAt(resource, 'metadata', 'uid') ?? '',
    outputs: null,
    resources: [
      {
        mode: 'managed',
        type: facts.schema.type,
        name: nameOf(resource),
        provider: `provider["registry.terraform.io/${facts.provider.source}"]`,
        instances: [instance],
      },
    ],
  }
}

function privateData(facts: KindFacts, resource: KubeObject): string | undefined {
  const timeouts = Object.entries(facts.timeouts).map(([operation, seconds]) => [operation, BigInt(seconds) * SECOND])
  const stored = annotation(resource, PROVIDER_META)
  const text = stored || (timeouts.length > 0 ? marshal({ [TIMEOUTS_KEY]: Object.fromEntries(timeouts) }) : '')
  return text === '' ? undefined : encodeBase64(text)
}

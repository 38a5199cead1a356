import type { KindFacts } from '../catalog/kind.ts'
import { secretRef } from '../compose/secrets.ts'
import type { ValueMap } from '../go/value.ts'
import type { KubeObject } from '../kube/object.ts'
import { toArguments, withInitialName } from '../terraform/arguments.ts'
import { mainTf, resourceBlock } from '../terraform/main-tf.ts'
import { secretText } from '../terraform/secrets.ts'
import { inCluster } from '../trace/place.ts'
import type { Run } from './rule.ts'
import type { Moment } from './timeline.ts'

export interface Config {
  readonly block: ValueMap
  readonly file: ValueMap
}

/** The `main.tf.json` of a resource, given the Secrets that exist at a moment. Throws a `GoError` where Upjet fails. */
export function configAt({ timeline }: Run, facts: KindFacts, resource: KubeObject, moment: Moment): Config {
  const converted = toArguments(facts, withInitialName(facts, resource), ({ name, namespace }) => {
    const secret = timeline.documentAt(inCluster(secretRef(name, namespace)), moment)
    return secret && secretText(secret)
  })
  const block = resourceBlock(facts, resource, converted)
  return { block, file: mainTf(facts, resource, block) }
}

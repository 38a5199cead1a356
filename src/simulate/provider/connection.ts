import { publishSecret } from '../../compose/publish.ts'
import { connectionSecretOf, secretData } from '../../compose/secrets.ts'
import { encodeBase64 } from '../../go/base64.ts'
import { formatValue } from '../../go/fmt/index.ts'
import { own, type ValueMap } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { sensitiveDetails } from '../../terraform/connection.ts'
import type { ManagedKind, Pass } from './pass.ts'

/** Writes the connection Secret, if the resource names one. Keys that it holds already are never removed. */
export async function publishConnection(pass: Pass, state: ValueMap | undefined): Promise<void> {
  const ref = connectionSecretOf(pass.object)
  if (ref === undefined) return
  const { store } = pass.world
  const details = state === undefined ? [] : connectionDetails(pass.kind, state)
  const data = {
    ...secretData(store.get(ref)),
    ...Object.fromEntries(details.map(([key, value]) => [key, encodeBase64(value)])),
  }
  await within('cannot create or update connection secret', () =>
    publishSecret(pass.object, data, 'patch', store, pass.step),
  )
}

/** The sensitive attributes of a state, and the keys that the kind's model adds. */
function connectionDetails({ facts, type }: ManagedKind, state: ValueMap): [string, string][] {
  const extra = Object.entries(type.model?.connection ?? {}).flatMap(([key, name]): [string, string][] => {
    const value = own(state, name) ?? null
    return value === null ? [] : [[key, formatValue(value)]]
  })
  return [...Object.entries(sensitiveDetails(facts, state)), ...extra]
}

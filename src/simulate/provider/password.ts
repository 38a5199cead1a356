import { controllerReference, uidOf } from '../../compose/metadata.ts'
import { secretRef } from '../../compose/secrets.ts'
import { encodeBase64 } from '../../go/base64.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { compact } from '../../go/value.ts'
import type { Model } from '../cloud/model.ts'
import { digitsFor } from '../cloud/template.ts'
import { byProvider, type Pass } from './pass.ts'

const LENGTH = 27

/** Puts a made-up password in the Secret that the resource reads it from, if it asks for one and none is there. */
export async function generatePassword(pass: Pass, fields: NonNullable<Model['password']>): Promise<void> {
  const { store, seed } = pass.world
  const parameters = mapAt(pass.object, 'spec', 'forProvider')
  const [name, key, namespace] = ['name', 'key', 'namespace'].map((at) => stringAt(parameters, fields.secretRef, at))
  if (parameters?.[fields.toggle] !== true || name === undefined || key === undefined) return
  const ref = secretRef(name, pass.ref.namespace ?? namespace)
  const secret = store.get(ref)
  if (stringAt(secret, 'data', key)) return
  const request = byProvider(pass.step.begin('initialize', 'Generate a password', null, { fidelity: 'modelled' }))
  const data = { [key]: encodeBase64(digitsFor(`${seed} ${uidOf(pass.object)} password`, LENGTH)) }
  if (secret !== undefined) {
    await store.patch(ref, { data }, request)
    return
  }
  const { controller: _controller, blockOwnerDeletion: _blocks, ...owner } = controllerReference(pass.object)
  const metadata = compact({ name, namespace: ref.namespace, ownerReferences: [owner] })
  await store.create({ apiVersion: 'v1', kind: 'Secret', metadata, data }, request)
}

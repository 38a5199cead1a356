import { sha256 } from '@noble/hashes/sha2.js'
import { toBytes } from '../go/bytes.ts'
import { stringAt } from '../go/path.ts'
import { sha256Hex } from '../go/sha256.ts'
import { annotation, controllerOf, nameOf, refOf, RESOURCE_NAME, type KubeObject } from '../kube/object.ts'
import { objectKey } from '../trace/place.ts'
import { getCached } from './cache.ts'
import type { Control } from './control.ts'
import { withMetadata } from './metadata.ts'

const MAX_NAME_LENGTH = 63
const HASH_LENGTH = 12
const RANDOM_LENGTH = 5
/** Kubernetes leaves out vowels, so that no word can come up. */
const RANDOM_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789'

function hashedName(prefix: string, ownerUid: string, resourceName: string): string {
  const room = MAX_NAME_LENGTH - HASH_LENGTH
  const stem = prefix.endsWith('-') ? prefix.slice(0, -1) : prefix
  return `${stem.slice(0, room - 1)}-${sha256Hex(ownerUid + resourceName).slice(0, HASH_LENGTH)}`
}

function randomName(prefix: string, seed: string): string {
  const bytes = sha256(toBytes(seed)).subarray(0, RANDOM_LENGTH)
  const suffix = Array.from(bytes, (byte) => RANDOM_ALPHABET[byte % RANDOM_ALPHABET.length]).join('')
  return prefix.slice(0, MAX_NAME_LENGTH - RANDOM_LENGTH) + suffix
}

/**
 * Names an object that has only a `generateName`. Crossplane 2 derives a composed resource's name from its XR's UID.
 * Any other is random, here fixed by the seed, the round and `salt`, which tells apart the children of one owner.
 */
export function withGeneratedName(object: KubeObject, salt: string, control: Control): KubeObject {
  const prefix = stringAt(object, 'metadata', 'generateName')
  if (nameOf(object) !== '' || !prefix) return object
  const ownerUid = stringAt(controllerOf(object), 'uid') ?? ''
  const resourceName = annotation(object, RESOURCE_NAME)
  if (control.crossplane === 'v2' && ownerUid !== '' && resourceName) {
    return withMetadata(object, 'name', hashedName(prefix, ownerUid, resourceName))
  }
  const ref = refOf(object)
  for (let attempt = 0; ; attempt++) {
    const name = randomName(prefix, [control.seed, control.round, objectKey(ref), ownerUid, salt, attempt].join('\0'))
    if (getCached(control.store, { ...ref, name }) === undefined) return withMetadata(object, 'name', name)
  }
}

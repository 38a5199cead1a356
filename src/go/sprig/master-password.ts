import { hmac } from '@noble/hashes/hmac.js'
import { scrypt } from '@noble/hashes/scrypt.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { toBytes } from '../bytes.ts'
import { boundedCache, cached } from '../cached.ts'
import { MAX_STEPS, type Budget } from '../template/budget.ts'
import type { Context } from '../template/function.ts'
import { own } from '../value.ts'

// The Master Password algorithm. Its scope, patterns and character classes are fixed by its specification.

const SCOPE = toBytes('com.lyndir.masterpassword')

/** Three syllables, with a digit and a symbol after each in turn. */
const LONG = ['vvv', 'cvv', 'vcv', 'vvc', 'ccv', 'vcc', 'cvc'].flatMap((endings) =>
  [0, 1, 2].map((after) => Array.from(endings, (ending, at) => `Cvc${ending}${at === after ? 'no' : ''}`).join('')),
)

const PATTERNS: Readonly<Record<string, readonly string[]>> = {
  maximum: [`ano${'x'.repeat(17)}`, `a${'x'.repeat(17)}no`],
  long: LONG,
  medium: ['CvcnoCvc', 'CvcCvcno'],
  short: ['Cvcn'],
  basic: ['aaanaaan', 'aannaaan', 'aaannaaa'],
  pin: ['nnnn'],
}

const [CONSONANTS, DIGITS] = ['bcdfghjklmnpqrstvwxyz', '0123456789']
const LETTERS = `AEIOUaeiou${CONSONANTS.toUpperCase()}${CONSONANTS}`
const CLASSES: Readonly<Record<string, string>> = {
  C: CONSONANTS.toUpperCase(),
  c: CONSONANTS,
  v: 'aeiou',
  a: LETTERS,
  n: DIGITS,
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}${DIGITS}!@#$%^&*()`,
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value)
}

function scoped(text: string): Uint8Array {
  const bytes = toBytes(text)
  return concatBytes(SCOPE, bigEndian(bytes.length), bytes)
}

/** A key is slow to derive by design, so the last few are kept for later rounds. */
const keys = boundedCache<string, Uint8Array>(16)
/** Each execution pays once for each key, kept or not, so that its result never depends on earlier ones. */
const paid = new WeakMap<Budget, Set<string>>()

function masterKey(password: string, user: string, budget: Budget): Uint8Array {
  const id = JSON.stringify([password, user])
  const paidFor = paid.get(budget) ?? new Set()
  if (!paidFor.has(id)) budget.spend(MAX_STEPS / 5)
  paid.set(budget, paidFor.add(id))
  return cached(keys, id, () => scrypt(toBytes(password), scoped(user), { N: 32768, r: 8, p: 2, dkLen: 64 }))
}

export function derivePassword(
  counter: number,
  type: string,
  password: string,
  user: string,
  site: string,
  { budget }: Context,
): string {
  const patterns = own(PATTERNS, type)
  if (patterns === undefined) return `cannot find password template ${type}`
  budget.spend(100)
  const seed = hmac(sha256, masterKey(password, user, budget), concatBytes(scoped(site), bigEndian(counter)))
  const choose = <T>(choices: ArrayLike<T>, at: number): T => choices[seed[at]! % choices.length]!
  return Array.from(choose(patterns, 0), (symbol, index) => choose(CLASSES[symbol]!, index + 1)).join('')
}

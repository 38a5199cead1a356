import { expect, it } from 'vitest'
import { evaluated, rendered } from '../testing/render.ts'

it.each([
  ['randAlpha 9', /^[a-zA-Z]{9}$/],
  ['randNumeric 4', /^\d{4}$/],
  ['randBytes 4', /^[\w+/]{6}==$/],
  ['randInt 5 7', /^[56]$/],
  ['randInt 5 5', /^error: invalid argument to Intn$/],
  ['uuidv4', /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/],
  ['shuffle "abc" | splitList "" | sortAlpha', /^\[a b c\]$/],
  ['encryptAES "key" "é" | decryptAES "key"', /^é$/],
  ['htpasswd "me" "secret"', /^me:\$2a\$10\$PatchbayPlaceholder\w{34}$/],
  ['genPrivateKey "ecdsa"', /^-----BEGIN EC PRIVATE KEY-----\nPatchbayPlaceholder/],
  ['(genSignedCert "a" nil (list "a") 1 (genCA "ca" 1)).Cert', /^-----BEGIN CERTIFICATE-----\nPatchbayPlaceholder/],
  ['genSelfSignedCert "a" (list "x") nil 1', /^error: error parsing ip: x$/],
  ['genCAWithKey "a" 1 "x"', /^error: parsing private key: no PEM data in input$/],
])('%s has the real shape', (pipeline, shape) => {
  expect(evaluated(pipeline)).toMatch(shape)
})

it('fixes a value by the seed and the call, whichever branches ran before it', () => {
  const values = (condition: string, seed: string) =>
    rendered(`{{ if ${condition} }}{{ $_ := uuidv4 }}{{ end }}{{ range 2 }}{{ uuidv4 }} {{ end }}`, { seed }).split(
      ' ',
      2,
    )
  expect(values('.t', 'a')).toEqual(values('.z', 'a'))
  expect(new Set([...values('.t', 'a'), ...values('.t', 'b')]).size).toBe(4)
})

it('reads the clock that it is given', () => {
  expect(rendered('{{ now | date "2006-01-02" }} {{ ago 0 }}', { now: 90_000_000 })).toBe('1970-01-02 25h0m0s')
})

it('gives the published digests of "abc"', () => {
  expect(evaluated('sha1sum "abc"')).toBe('a9993e364706816aba3e25717850c26c9cd0d89d')
  expect(evaluated('adler32sum "abc"')).toBe(String(0x024d0127))
})

import { accepts } from '../../go/accepts.ts'
import type { Functions } from '../../go/cel/library.ts'
import { Boxed, compare } from '../../go/cel/values.ts'
import { GoError } from '../../go/error.ts'
import { quote } from '../../go/strconv.ts'
import { comparisons } from './comparisons.ts'

const TYPE = 'kubernetes.Semver'
const NUMBERS = ['Major', 'Minor', 'Patch']

/** The three numbers, then the parts of the pre-release. Build metadata does not count. */
type Version = Boxed<readonly (bigint | string)[]>

function number(text: string, name: string): bigint {
  if (/\D/.test(text)) throw new GoError(`Invalid character(s) found in ${name.toLowerCase()} number ${quote(text)}`)
  if (/^0\d/.test(text)) throw new GoError(`${name} number must not contain leading zeroes ${quote(text)}`)
  if (text === '') throw new GoError('strconv.ParseUint: parsing "": invalid syntax')
  if (Number(text) >= 2 ** 64) throw new GoError(`strconv.ParseUint: parsing ${quote(text)}: value out of range`)
  return BigInt(text)
}

function identifier(text: string, name: string): string {
  if (text === '') throw new GoError(`${name} is empty`)
  if (/[^a-z\d-]/i.test(text)) throw new GoError(`Invalid character(s) found in ${name.toLowerCase()} ${quote(text)}`)
  return text
}

/** Drops a `v` and leading zeros, and fills in a missing minor and patch. */
function normalized(text: string): string {
  const [, core = '', rest = ''] = /^v?([^-+]*)(.*)$/s.exec(text)!
  const parts = core.split('.').map((part) => part.replace(/^0+(?=\d)/, ''))
  if (parts.length < 3 && rest !== '') throw new GoError('short version cannot contain PreRelease/Build meta data')
  return [...parts, '0', '0'].slice(0, Math.max(parts.length, 3)).join('.') + rest
}

function semver(written: string, normalize = false): Version {
  const text = normalize ? normalized(written) : written
  if (text === '') throw new GoError('Version string empty')
  const [, major, minor, patch, pre, build] = /^([^.]*)\.([^.]*)\.([^-+]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(text) ?? []
  if (major === undefined) throw new GoError('No Major.Minor.Patch elements found')
  const numbers = [major, minor!, patch!].map((part, index) => number(part, NUMBERS[index]!))
  const parts = (pre?.split('.') ?? []).map((part) => {
    if (/^0\d+$/.test(part))
      throw new GoError(`Numeric PreRelease version must not contain leading zeroes ${quote(part)}`)
    return /^\d+$/.test(part) ? number(part, 'PreRelease') : identifier(part, 'Prerelease')
  })
  for (const part of build?.split('.') ?? []) identifier(part, 'Build meta data')
  return new Boxed(TYPE, [...numbers, ...parts])
}

function order({ value: a }: Version, { value: b }: Version): number {
  const index = a.findIndex((part, at) => at < b.length && part !== b[at])
  if (index < 0) return Math.min(a.length, b.length) === NUMBERS.length ? b.length - a.length : a.length - b.length
  const [x, y] = [a[index]!, b[index]!]
  return typeof x === typeof y ? compare(x, y) : typeof x === 'bigint' ? -1 : 1
}

export const VERSIONS: Functions = {
  [`semver(string): ${TYPE}`]: semver,
  [`semver(string, bool): ${TYPE}`]: semver,
  'isSemver(string): bool': accepts(semver),
  'isSemver(string, bool): bool': accepts(semver),
  ...comparisons(TYPE, order),
  ...Object.fromEntries(
    NUMBERS.map((name, index) => [`${TYPE}.${name.toLowerCase()}(): int`, ({ value }: Version) => value[index]!]),
  ),
}

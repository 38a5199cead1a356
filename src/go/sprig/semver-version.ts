import { compareStrings } from '../bytes.ts'
import { quote, readInteger } from '../strconv.ts'
import { fail, fn, type Functions, type Receiver, type TemplateFunction } from '../template/function.ts'
import { int } from '../template/values.ts'
import { Struct, Typed, type Operand } from '../typed.ts'
import { NIL_PANIC } from './lists.ts'

const IDENTIFIERS = String.raw`[\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*`
/** Captures the prerelease and the metadata. */
export const SUFFIXES = String.raw`(?:-(${IDENTIFIERS}))?(?:\+(${IDENTIFIERS}))?`
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIXES}$`)

type Numbers = readonly [major: bigint, minor: bigint, patch: bigint]

function spellVersion(numbers: Numbers, pre: string, metadata: string): string {
  return numbers.join('.') + (pre && `-${pre}`) + (metadata && `+${metadata}`)
}

function uint64(value: bigint): Operand {
  return new Typed('uint64', value)
}

/** A version of the Masterminds/semver library. */
export class Version extends Struct implements Receiver {
  constructor(
    readonly numbers: Numbers,
    readonly pre: string,
    readonly metadata: string,
    readonly original: string,
    type = '*semver.Version',
  ) {
    super(type, {
      major: uint64(numbers[0]),
      minor: uint64(numbers[1]),
      patch: uint64(numbers[2]),
      pre,
      metadata,
      original,
    })
  }

  override text(): string {
    return spellVersion(this.numbers, this.pre, this.metadata)
  }

  override json(): Operand {
    return this.text()
  }

  compare(other: Version): number {
    const at = this.numbers.findIndex((number, index) => number !== other.numbers[index])
    if (at >= 0) return this.numbers[at]! < other.numbers[at]! ? -1 : 1
    if (this.pre === '' || other.pre === '') return Number(this.pre === '') - Number(other.pre === '')
    return comparePrereleases(this.pre, other.pre)
  }

  private changed(numbers: Numbers, pre = '', metadata = ''): Version {
    const original = (this.original.startsWith('v') ? 'v' : '') + spellVersion(numbers, pre, metadata)
    return new Version(numbers, pre, metadata, original, 'semver.Version')
  }

  methods(): Functions {
    const { numbers, pre, metadata } = this
    const [major, minor, patch] = numbers
    const comparing = (result: (order: number) => Operand): TemplateFunction =>
      fn('other *semver.Version', (other) => result(other instanceof Version ? this.compare(other) : fail(NIL_PANIC)))
    return {
      String: fn('', () => this.text()),
      Original: fn('', () => this.original),
      Major: fn('', () => uint64(major)),
      Minor: fn('', () => uint64(minor)),
      Patch: fn('', () => uint64(patch)),
      Prerelease: fn('', () => pre),
      Metadata: fn('', () => metadata),
      IncMajor: fn('', () => this.changed([major + 1n, 0n, 0n])),
      IncMinor: fn('', () => this.changed([major, minor + 1n, 0n])),
      IncPatch: fn('', () => this.changed([major, minor, pre === '' ? patch + 1n : patch])),
      SetPrerelease: fn('prerelease string', (text) => this.changed(numbers, checked(text, 'prerelease'), metadata)),
      SetMetadata: fn('metadata string', (text) => this.changed(numbers, pre, checked(text, 'metadata'))),
      Compare: comparing(int),
      Equal: comparing((order) => order === 0),
      LessThan: comparing((order) => order < 0),
      LessThanEqual: comparing((order) => order <= 0),
      GreaterThan: comparing((order) => order > 0),
      GreaterThanEqual: comparing((order) => order >= 0),
    }
  }
}

function checked(text: string, what: 'prerelease' | 'metadata'): string {
  for (const part of text === '' ? [] : text.split('.')) {
    if (!/^[\da-zA-Z-]+$/.test(part)) fail(`invalid ${what} string`)
    if (what === 'prerelease' && /^0\d+$/.test(part)) fail('version segment starts with 0')
  }
  return text
}

export function comparePrereleases(a: string, b: string): number {
  const [left, right] = [a.split('.'), b.split('.')]
  const at = left.findIndex((part, index) => part !== right[index])
  if (at < 0 || at >= right.length) return Math.sign(left.length - right.length)
  const [x, y] = [left[at]!, right[at]!]
  const [xIsNumber, yIsNumber] = [/^\d+$/.test(x), /^\d+$/.test(y)]
  if (xIsNumber !== yIsNumber) return xIsNumber ? -1 : 1
  return Math.sign((xIsNumber && x.length - y.length) || compareStrings(x, y))
}

function segment(digits = '0'): bigint {
  const value = readInteger(digits)!
  if (value < 2n ** 64n) return value
  return fail(`error parsing version segment: strconv.ParseUint: parsing ${quote(digits)}: value out of range`)
}

/** Takes a leading `v`, and a missing minor or patch number. */
export function parseVersion(text: string): Version {
  const [, major, minor, patch, pre = '', metadata = ''] = VERSION.exec(text) ?? fail('invalid semantic version')
  return new Version([segment(major), segment(minor), segment(patch)], checked(pre, 'prerelease'), metadata, text)
}

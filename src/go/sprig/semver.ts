import { compile } from '../regexp.ts'
import { fail, fn, recovering, type Functions } from '../template/function.ts'
import { comparePrereleases, parseVersion, SUFFIXES, type Version } from './semver-version.ts'

const PART = String.raw`[\d|xX*]+`
/** Five groups: three numbers or wildcards, the prerelease and the metadata. */
const BOUND = String.raw`v?(${PART})(?:\.(${PART}))?(?:\.(${PART}))?${SUFFIXES}`
const COMPARISON = String.raw`(!=|[<>]=?|=[<>]?|~>?|\^|)\s*${BOUND}`
const RANGE = String.raw`\s*(${BOUND})\s+-\s+(${BOUND})\s*`
const CONJUNCTION = String.raw`^\s*${COMPARISON}\s*(?:(?:\s+|,\s*)${COMPARISON}\s*)*$`

interface Comparison {
  readonly operator: string
  /** With zeros for the numbers left open. */
  readonly bound: Version
  /** How many of the three numbers were given. */
  readonly given: number
}

function parseComparison([, operator = '', ...groups]: readonly string[]): Comparison {
  const open = groups.slice(0, 3).findIndex((part) => /^[xX*]?$/.test(part))
  const given = open < 0 ? 3 : open
  const numbers = [0, 1, 2].map((index) => (index < given ? groups[index] : '0'))
  const bound = recovering(
    () => parseVersion(numbers.join('.') + (groups[3] && `-${groups[3]}`)),
    () => fail('constraint parser error'),
  )
  return { operator, bound, given }
}

/** Alternatives, each a list of comparisons that must all hold. */
function parseConstraint(text: string): Comparison[][] {
  return compile(RANGE)
    .replaceAll(text, '>= $1, <= $7 ')
    .split('||')
    .map((alternative) => {
      if (!compile(CONJUNCTION).test(alternative)) fail(`improper constraint: ${alternative}`)
      return compile(COMPARISON)
        .findAll(alternative)
        .map(({ groups }) => parseComparison(groups))
    })
}

function holds(version: Version, { operator, bound, given }: Comparison): boolean {
  const order = version.compare(bound)
  /** Whether the first `count` numbers are the bound's. */
  const shares = (count: number): boolean =>
    bound.numbers.slice(0, count).every((number, at) => number === version.numbers[at])
  const zeros = [...bound.numbers, 1n].findIndex((number) => number !== 0n)
  const tilde = order >= 0 && ((zeros === 3 && given % 3 === 0) || shares(given === 1 ? 1 : 2))
  switch (operator) {
    case '!=':
      if (given !== 1 && given !== 2) return order !== 0
      return !shares(given) || (given === 2 && comparePrereleases(version.pre, bound.pre) !== 0)
    case '>':
      return order > 0 && (given === 0 || given === 3 || !shares(given))
    case '<':
      return order < 0
    case '>=':
    case '=>':
      return order >= 0
    case '<=':
    case '=<':
      return order <= 0 || (given < 3 && shares(given || 2))
    case '~':
    case '~>':
      return tilde
    case '^':
      return order >= 0 && shares(Math.min(zeros + 1, given || 3))
    default:
      return given < 3 ? tilde : order === 0
  }
}

/** A prerelease satisfies only an alternative that names some prerelease. */
function satisfies(version: Version, comparisons: readonly Comparison[]): boolean {
  const admitted = version.pre === '' || comparisons.some(({ bound }) => bound.pre !== '')
  return admitted && comparisons.every((comparison) => holds(version, comparison))
}

export const semver: Functions = {
  semver: fn('version string', parseVersion),
  semverCompare: fn('constraint string, version string', (constraint, text, { budget }) => {
    budget.spend(50 + constraint.length * 20)
    const alternatives = parseConstraint(constraint)
    const version = parseVersion(text)
    return alternatives.some((comparisons) => satisfies(version, comparisons))
  }),
}

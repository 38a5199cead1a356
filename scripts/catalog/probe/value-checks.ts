import type { ValueCheck, ValueChecks, ValueRule } from '../../../src/catalog/value-check.ts'
import { ruleIn } from './value-rules.ts'
import type { Complaints } from './values.ts'

/**
 * Several errors for one value may be alternatives, so they make one check that any of them passes, and none when one
 * is not understood. That misses some bad values, and refuses no good one.
 */
function checkIn(errors: readonly string[]): ValueCheck[] {
  const rules = errors.map(ruleIn)
  if (rules.length === 0 || !rules.every((rule) => rule !== undefined)) return []
  // Only the SDK's own validators are combined as alternatives.
  const isCustom = rules.every((rule) => 'pattern' in rule && !/^(expected|invalid value)/.test(rule.says))
  return isCustom ? rules.map((rule) => [rule]) : [rules]
}

const isLength = (error: string): boolean => 'length' in (ruleIn(error) ?? {})

function stringChecks({ junk = [], long = [], hostBits = [], otherCase }: Complaints): ValueCheck[] {
  // A length that is one of several alternatives lets the junk through, and has company when it fails.
  const lengths = junk.length > 0 || long.length === 1 ? long.filter(isLength) : []
  const isNetwork = junk.some((error) => error.includes('is not a valid CIDR block'))
  const rest = (isNetwork ? hostBits : junk).filter((error) => !isLength(error))
  const anyCase = otherCase?.some((error) => /\{(key|name)\}/.test(error)) === false
  const marked = (rule: ValueRule): ValueRule => (anyCase && 'oneOf' in rule ? { ...rule, anyCase } : rule)
  return [...lengths.flatMap((error) => checkIn([error])), ...checkIn(rest).map((check) => check.map(marked))]
}

function numberChecks({ huge = [], negative = [], fraction = [] }: Complaints): ValueCheck[] {
  const isWhole = (error: string): boolean => 'format' in (ruleIn(error) ?? {})
  const checks = [fraction.filter(isWhole), huge, negative].flatMap(checkIn)
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()]
}

/** The checks that a resource's complaints show, by dotted path. */
export function checksFrom(complaints: Readonly<Record<string, Complaints>>): ValueChecks {
  const all = Object.entries(complaints).map(
    ([path, own]) => [path, [...stringChecks(own), ...numberChecks(own)]] as const,
  )
  return Object.fromEntries(all.filter(([, checks]) => checks.length > 0))
}

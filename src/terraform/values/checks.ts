import type { Bounds, ValueCheck, ValueRule } from '../../catalog/value-check.ts'
import { byteLength } from '../../go/bytes.ts'
import type { Path } from '../../go/path.ts'
import { compile } from '../../go/regexp.ts'
import { quote } from '../../go/strconv.ts'
import { own } from '../../go/value.ts'
import { parseCidr } from './cidr.ts'
import { FORMATS } from './formats.ts'

function isWithin([least, most]: Bounds, size: number): boolean {
  return size >= (least ?? size) && size <= (most ?? size)
}

function meets(rule: Exclude<ValueRule, { format: string }>, value: string): boolean {
  if ('range' in rule) return isWithin(rule.range, Number(value))
  if ('length' in rule) return isWithin(rule.length, byteLength(value))
  if ('pattern' in rule) return compile(rule.pattern).test(value)
  if ('prefixBits' in rule) return isWithin(rule.prefixBits, parseCidr(value)?.bits ?? rule.prefixBits[0] ?? 0)
  return rule.oneOf.some((choice) => (rule.anyCase ? choice.toLowerCase() === value.toLowerCase() : choice === value))
}

function errorOf(rule: ValueRule, path: Path, value: string): string | undefined {
  const [key, name] = [path.join('.'), String(path.findLast((segment) => typeof segment === 'string'))]
  if ('format' in rule) return own(FORMATS, rule.format)?.(rule.bare ? name : key, value)
  if (meets(rule, value)) return undefined
  const words: Record<string, string> = {
    '{key}': key,
    '{name}': name,
    '{value}': value,
    '"{value}"': quote(value),
    '{bits}': String(parseCidr(value)?.bits),
  }
  return rule.says.replace(/"\{value\}"|\{(key|name|value|bits)\}/g, (mark) => words[mark]!)
}

/** What a provider's checks say of one string or number, given as the plugin SDK holds it. */
export function valueErrors(checks: readonly ValueCheck[], path: Path, value: string): string[] {
  return checks.flatMap((rules) => {
    const errors = rules.map((rule) => errorOf(rule, path, value))
    return errors.every((error) => error !== undefined) ? errors : []
  })
}

import fc from 'fast-check'
import { expect, it } from 'vitest'
import { goMessage } from '../../go/error.ts'
import { compileRule } from './rule.ts'

const SEEDED = { seed: 1, numRuns: 2000 }

const words = (text) => fc.constantFrom(...text.split(' '))

/** Anything but a `GoError` is thrown on. */
function outcome(text) {
  try {
    return String(compileRule(text, {}).evaluate({ a: [1n, 'b', null], n: 1.5 }))
  } catch (error) {
    return goMessage(error)
  }
}

it('gives a result or an error for any text', () => {
  const soup = fc.array(words('self a . ? : [ ] { } ( ) , ! - 1 1u 0x 1e "a" " b\' r """ \\ \\u in has all && // é'))
  fc.assert(
    fc.property(soup, (parts) => {
      expect(outcome(parts.join(''))).toBeTypeOf('string')
    }),
    SEEDED,
  )
})

it('gives a result or an error for any operator or call, on values of any type', () => {
  const values = words(
    'self self.a null true 0 -1 2 9223372036854775807 1u 1e308 (0.0/0.0) "" "é%s%(" "1Gi" "::1/64" "__proto__" b"\\xff" ' +
      '[] [1,2] ["a"] [[0.5]] {} {1:2} int timestamp(0) duration("-1h") optional.none() optional.of(1) quantity("1e99") ' +
      'ip("::1") cidr("10.0.0.0/8") url("/a") semver("1.0.0") format.uuid()',
  )
  const methods = words(
    'charAt contains find findAll format indexOf lastIndexOf matches replace split substring join size slice flatten ' +
      'distinct sort reverse sum min max isSorted first last value orValue or getHours getDate getMilliseconds add sub ' +
      'asInteger asApproximateFloat compareTo containsIP containsCIDR masked getQuery getPort major validate constructor',
  )
  const functions = words(
    'int uint double string bytes bool type size timestamp duration quantity ip cidr url semver isSemver isURL ' +
      'lists.range sets.contains strings.quote format.named optional.ofNonZeroValue optional.unwrap toString',
  )
  const macros = words('all exists_one map filter sortBy optMap optFlatMap')
  const { expression } = fc.letrec((tie) => {
    const operand = fc.oneof({ maxDepth: 2 }, values, values, tie('expression')).map((text) => `dyn(${text})`)
    const operands = fc.array(operand, { maxLength: 2 })
    const expression = fc.oneof(
      fc.tuple(operand, words('+ - * / % == < >= in && ||'), operand).map((parts) => parts.join(' ')),
      fc.tuple(operand, methods, operands).map(([from, name, args]) => `${from}.${name}(${args.join()})`),
      fc.tuple(functions, operand).map(([name, argument]) => `${name}(${argument})`),
      fc
        .tuple(operand, macros, fc.oneof(operand, words('x')))
        .map(([from, name, body]) => `${from}.${name}(x, ${body})`),
      fc
        .tuple(operand, operand)
        .chain(([a, b]) => fc.constantFrom(`${a}[${b}]`, `${a}[?${b}]`, `{${a}: ${b}}`, `[?${a}]`)),
    )
    return { expression }
  })
  fc.assert(
    fc.property(expression, (text) => {
      expect(outcome(text)).toBeTypeOf('string')
    }),
    SEEDED,
  )
})

it('refuses to unwrap a list that holds more than optional values', () => {
  expect(outcome('optional.unwrap(dyn([optional.of(1), null])) == [1]')).toBe('no such overload')
})

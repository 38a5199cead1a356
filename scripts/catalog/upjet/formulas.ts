import type { Formula } from '../../../src/catalog/formula.ts'

export const EXTERNAL_NAME: Formula = { get: 'external_name' }

export function parameter(name: string, missing?: string): Formula {
  return { get: `parameters.${name}`, missing }
}

export function state(name: string, missing?: string): Formula {
  return { get: `state.${name}`, missing }
}

/** One of the parts between separators. A negative index counts from the end. */
export function part(whole: Formula, on: string, index: number): Formula {
  return { split: whole, on, from: index, to: index === -1 ? undefined : index + 1 }
}

export function joined(separator: string, parts: readonly Formula[]): Formula {
  return parts.flatMap((each, index) => (index === 0 ? [each] : [separator, each]))
}

/** The first that is not empty, or else the last. */
export function either(first: Formula, ...rest: Formula[]): Formula {
  const [second, ...others] = rest
  return second === undefined ? first : { when: first, use: first, otherwise: either(second, ...others) }
}

/** `use`, but only when `whole` has exactly `count` parts. */
export function withParts(whole: Formula, on: string, count: number, use: Formula, otherwise?: Formula): Formula {
  const last: Formula = { split: whole, on, from: count - 1 }
  return { when: last, use: { when: { equal: [last, part(whole, on, -1)] }, use, otherwise }, otherwise }
}

/** Fills for `ExternalName.fills` that leave alone an argument that already has a value. */
export function unlessSet(fills: Readonly<Record<string, Formula>>): Record<string, Formula> {
  return Object.fromEntries(
    Object.entries(fills).map(([name, otherwise]) => [name, { when: parameter(name), use: '', otherwise }]),
  )
}

import type { ExternalName } from '../../../../src/catalog/external-name.ts'
import type { Formula } from '../../../../src/catalog/formula.ts'
import { either, EXTERNAL_NAME, parameter, state } from '../formulas.ts'
import { templated } from '../id-template.ts'

/** By the name of the Go variable or function, or by Terraform type for one that is written in place. */
export type Strategies = Readonly<Record<string, (...args: string[]) => ExternalName>>

export function custom(parts: Omit<ExternalName, 'strategy'>): ExternalName {
  return { strategy: 'custom', ...parts }
}

/** The strategy, but with no ID until there is an external name. */
export function onceNamed(strategy: ExternalName): ExternalName {
  return { ...strategy, id: strategy.id && { when: EXTERNAL_NAME, use: strategy.id } }
}

export function attributeAsName(attribute: string): Formula {
  return either(state(attribute), { fail: `cannot find attribute "${attribute}" in tfstate` })
}

/** Sets an argument to the external name, or to a placeholder until there is one. */
export function placeholderFill(argument: string, placeholder: string): Record<string, Formula> {
  const value = either(EXTERNAL_NAME, placeholder)
  const overPlaceholder: Formula = { when: { equal: [parameter(argument), placeholder] }, use: value }
  return { [argument]: { when: parameter(argument), use: overPlaceholder, otherwise: value } }
}

export const UPJET_STRATEGIES: Strategies = {
  IdentifierFromProvider: () => ({ strategy: 'provider' }),
  NameAsIdentifier: () => ({ strategy: 'parameter', argument: 'name' }),
  ParameterAsIdentifier: (argument) => ({ strategy: 'parameter', argument }),
  TemplatedStringAsIdentifier: templated,
  TemplatedStringAsIdentifierWithNoName: (template) => templated('', template),
  FrameworkResourceWithComputedIdentifier: (argument, placeholder) =>
    custom({
      fills: placeholderFill(argument, placeholder),
      name: {
        when: { equal: [state(argument), placeholder] },
        use: { fail: `cannot find attribute "${argument}" in tfstate` },
        otherwise: attributeAsName(argument),
      },
    }),
}

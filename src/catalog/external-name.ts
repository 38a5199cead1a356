import type { ValueMap } from '../go/value.ts'
import { parseFieldPath, setField } from '../kube/fieldpath.ts'
import { evaluate, type Formula } from './formula.ts'

/** How a kind's external name, Terraform ID and identifying arguments follow from one another. */
export interface ExternalName {
  /** `unknown` is a Go function that the catalogue does not hold. The external name then stands for the ID. */
  readonly strategy: 'provider' | 'parameter' | 'template' | 'custom' | 'unknown'
  /** The Terraform argument that is always set to the external name. */
  readonly argument?: string
  /** More arguments by field path, from `external_name` and `parameters`. An empty result sets nothing. */
  readonly fills?: Readonly<Record<string, Formula>>
  /** The Terraform ID, from `external_name`, `parameters` and `setup`. By default the external name. */
  readonly id?: Formula
  /** The external name, from `state`. By default the ID. */
  readonly name?: Formula
}

/** What the provider knows from its ProviderConfig, under the names that ID templates use. */
export interface ProviderSetup {
  /** `region` for AWS, `project` for GCP, `subscription_id` for Azure. */
  readonly configuration: ValueMap
  /** `account_id` and `partition` for AWS. */
  readonly client_metadata: ValueMap
}

const STATE_ID: Formula = { get: 'state.id', missing: 'cannot find id in tfstate' }

/** Terraform parameters, with the arguments that the external name supplies. */
export function withIdentifier(strategy: ExternalName, parameters: ValueMap, externalName: string): ValueMap {
  const set = (map: ValueMap, path: string, value: string): ValueMap => setField(map, parseFieldPath(path), value)
  let result = strategy.argument === undefined ? parameters : set(parameters, strategy.argument, externalName)
  for (const [path, formula] of Object.entries(strategy.fills ?? {})) {
    const value = evaluate(formula, { external_name: externalName, parameters })
    if (value !== '') result = set(result, path, value)
  }
  return result
}

/** Takes the parameters after `withIdentifier`. Throws a `GoError` when one that the ID needs is missing. */
export function terraformId(
  strategy: ExternalName,
  externalName: string,
  parameters: ValueMap,
  setup: ProviderSetup,
): string {
  if (strategy.id === undefined) return externalName
  return evaluate(strategy.id, { external_name: externalName, parameters, setup: { ...setup } })
}

/** Throws a `GoError` when the state lacks what the name is made from. */
export function externalNameFrom(strategy: ExternalName, state: ValueMap): string {
  return evaluate(strategy.name ?? STATE_ID, { state })
}

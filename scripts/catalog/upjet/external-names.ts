import type { ExternalName } from '../../../src/catalog/external-name.ts'
import { readText } from '../files.ts'
import { elementsOf, inside, parseGo, spelled, splitOn, textOf, wordOf, type Node } from '../go/syntax.ts'
import { AWS_STRATEGIES, AWS_TEMPLATES } from './strategies/aws.ts'
import { AZURE_STRATEGIES } from './strategies/azure.ts'
import { GCP_STRATEGIES } from './strategies/gcp.ts'
import { UPJET_STRATEGIES, type Strategies } from './strategies/upjet.ts'

const STRATEGIES: Strategies = { ...UPJET_STRATEGIES, ...AWS_STRATEGIES, ...GCP_STRATEGIES, ...AZURE_STRATEGIES }
const UNKNOWN: ExternalName = { strategy: 'unknown' }

/** The entries of the `…ExternalNameConfigs` maps, by Terraform type. */
export function readExternalNames(checkout: string): Map<string, ExternalName> {
  const strategies = new Map<string, ExternalName>()
  for (const statement of splitOn(parseGo(readText(checkout, 'config', 'externalname.go')), ';')) {
    if (wordOf(statement[0]) !== 'var' || !wordOf(statement[1])?.endsWith('ExternalNameConfigs')) continue
    for (const { key, value } of elementsOf(inside(statement.at(-1), '{') ?? [])) {
      const type = textOf(key[0])!
      strategies.set(type, wordOf(value[0]) === 'func' ? inlineStrategy(type) : strategyOf(value))
    }
  }
  return strategies
}

/** For a type whose functions are written in place, in its map entry or its configurator. */
export function inlineStrategy(type: string): ExternalName {
  return STRATEGIES[type]?.() ?? UNKNOWN
}

function strategyOf(expression: readonly Node[]): ExternalName {
  const call = callOf(expression)
  return (call && STRATEGIES[call.name]?.(...call.args)) ?? UNKNOWN
}

/** A name or a call whose arguments are all strings that we can work out. */
function callOf(expression: readonly Node[]): { name: string; args: string[] } | undefined {
  const list = inside(expression.at(-1), '(')
  const name = spelled(list === undefined ? expression : expression.slice(0, -1)).replace(/^\w+\./, '')
  const args = splitOn(list ?? [], ',').map(stringOf)
  return args.every((arg) => arg !== undefined) ? { name, args } : undefined
}

function stringOf(expression: readonly Node[]): string | undefined {
  if (expression.length === 1) return textOf(expression[0])
  const call = callOf(expression)
  return call && AWS_TEMPLATES[call.name]?.(...call.args)
}

import { join } from 'node:path'
import type { KindFacts } from '../../../src/catalog/kind.ts'
import { goFilesUnder, readText } from '../files.ts'
import { inside, parseGo, spelled, textOf, wordOf, type Node } from '../go/syntax.ts'

/** What can be told of a kind's hand-written configuration without running it. */
export interface Configured extends Pick<KindFacts, 'timeouts' | 'hooks'> {
  readonly changesExternalName: boolean
}

const HOOKS: Readonly<Record<KindFacts['hooks'][number], RegExp>> = {
  connectionDetails: /\.AdditionalConnectionDetailsFn=/,
  injector: /\.TerraformConfigurationInjector=/,
  customDiff: /\.TerraformCustomDiff=/,
  conversion: /\.(Terraform)?Conversions=/,
}
const SECONDS: Readonly<Record<string, number>> = { Second: 1, Minute: 60, Hour: 3600 }

/** By Terraform type, over both scopes. */
export function readConfigurators(checkout: string): Map<string, Configured> {
  const bodies = new Map<string, string>()
  function visit(nodes: readonly Node[]): void {
    nodes.forEach((node, index) => {
      if (!('open' in node)) return
      const type = wordOf(nodes[index - 1]) === 'AddResourceConfigurator' && textOf(inside(node, '(')?.[0])
      if (type) bodies.set(type, (bodies.get(type) ?? '') + spelled(node.nodes))
      else visit(node.nodes)
    })
  }
  for (const file of goFilesUnder(join(checkout, 'config'))) visit(parseGo(readText(file)))
  return new Map([...bodies].map(([type, body]) => [type, configured(body)]))
}

function configured(body: string): Configured {
  const timeouts = [...body.matchAll(/OperationTimeouts\.(\w+)=(\d+)\*time\.(Second|Minute|Hour)/g)].map(
    ([, operation, count, unit]) => [operation!.toLowerCase(), Number(count) * SECONDS[unit!]!] as const,
  )
  return {
    timeouts: Object.fromEntries(timeouts),
    hooks: (Object.keys(HOOKS) as (keyof typeof HOOKS)[]).filter((hook) => HOOKS[hook].test(body)),
    changesExternalName: /\br\.ExternalName(\.(GetIDFn|GetExternalNameFn|SetIdentifierArgumentFn))?=/.test(body),
  }
}

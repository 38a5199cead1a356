import { basename, dirname, join } from 'node:path'
import { parseGroup, type Group } from '../../../src/catalog/families.ts'
import type { Fields } from '../../../src/catalog/field.ts'
import type { KindFacts } from '../../../src/catalog/kind.ts'
import { goFilesUnder, readText } from '../files.ts'
import { readFields } from './fields.ts'
import { markerValue, readStructs, type GoStruct } from './structs.ts'

type Shape = 'forProvider' | 'initProvider' | 'atProvider' | 'requiredParameters' | 'sensitivePaths' | 'lateInit'

/** What a provider's `apis` folder says of one version of a kind. */
export interface ApiVersion extends Pick<KindFacts, Shape | 'kind' | 'deprecation'> {
  readonly group: Group
  readonly version: string
  readonly type: string
  readonly schemaVersion: number
}

export interface Apis {
  readonly versions: ApiVersion[]
  /** Hand-written managed resource kinds. */
  readonly others: { readonly service: string; readonly kind: string }[]
}

export function readApis(checkout: string): Apis {
  const apis: Apis = { versions: [], others: [] }
  const files = goFilesUnder(join(checkout, 'apis'))
  for (const info of files.filter((file) => basename(file) === 'zz_groupversion_info.go')) {
    const folder = dirname(info)
    const group = parseGroup(/CRDGroup += "(.*)"/.exec(readText(info))?.[1] ?? '')
    if (group === undefined) throw new Error(`${info} names an API group that is not a known provider's.`)
    const sources = (ending: string): string[] =>
      files.filter((file) => file.endsWith(ending) && dirname(file) === folder).map((file) => readText(file))
    const structs = readStructs(sources('_types.go').join('\n'))
    const versions = sources('_terraformed.go').map((source) => readVersion(source, structs, group, basename(folder)))
    apis.versions.push(...versions)
    for (const [kind, { markers }] of structs) {
      const managed = markerValue(markers, 'kubebuilder:resource:')?.includes('managed')
      if (managed && !versions.some((each) => each.kind === kind)) apis.others.push({ service: group.service, kind })
    }
  }
  return apis
}

function readVersion(source: string, structs: Map<string, GoStruct>, group: Group, version: string): ApiVersion {
  const returned = (method: string): string => new RegExp(`\\) ${method}\\(\\).*\\n\\s*return (.*)`).exec(source)![1]!
  const captured = (pattern: RegExp, text: string): string[] => [...text.matchAll(pattern)].map((match) => match[1]!)
  const kind = /\*(\w+)\) GetTerraformResourceType/.exec(source)![1]!
  const mapping = /\{.*\}/.exec(returned('GetConnectionDetailsMapping'))?.[0] ?? '{}'
  const sensitivePaths = JSON.parse(mapping) as Record<string, string>
  const skip = captured(/WithNameFilter\("(.*?)"/g, source)
  const skipIfInitialized = captured(/WithConditionalFilter\("(.*?)"/g, source)

  const root = structs.get(kind)!
  const member = (struct: GoStruct | undefined, name: string): GoStruct['members'][number] | undefined =>
    struct?.members.find((each) => each.name === name)
  const sensitive = Object.keys(sensitivePaths)
  const context = { structs, group, version, sensitive, filtered: [...skip, ...skipIfInitialized] }
  const fields = (part: string, form: string): Fields => {
    const struct = member(structs.get(member(root, part)!.type), form)?.type
    return struct === undefined ? new Map() : readFields(struct, context)
  }
  const rules = member(root, 'Spec')!.markers.join('\n')
  return {
    group,
    version,
    kind,
    type: JSON.parse(returned('GetTerraformResourceType')) as string,
    schemaVersion: Number(returned('GetTerraformSchemaVersion')),
    forProvider: fields('Spec', 'ForProvider'),
    initProvider: fields('Spec', 'InitProvider'),
    atProvider: fields('Status', 'AtProvider'),
    requiredParameters: captured(/"spec\.forProvider\.(\w+) is a required parameter"/g, rules),
    sensitivePaths,
    lateInit: { skip, skipIfInitialized },
    deprecation: markerValue(root.markers, 'kubebuilder:deprecatedversion:warning=')?.slice(1, -1),
  }
}

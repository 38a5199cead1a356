import { join } from 'node:path'
import type { KindFacts } from '../../../src/catalog/kind.ts'
import type { Scope } from '../../../src/catalog/pack.ts'
import { goFilesUnder, readText } from '../files.ts'

export interface Controller extends Pick<KindFacts, 'client' | 'nameInitializer'> {
  /** The API version that it watches. */
  readonly version: string
  /** It runs the initializers of the provider's configuration. */
  readonly configuredInitializers: boolean
}

/** One scope's generated controllers, by Terraform type. */
export function readControllers(checkout: string, scope: Scope): Map<string, Controller> {
  const controllers = new Map<string, Controller>()
  for (const file of goFilesUnder(join(checkout, 'internal', 'controller', scope))) {
    if (!file.endsWith('zz_controller.go')) continue
    const source = readText(file)
    const type = /Provider\.Resources\["(\w+)"\]/.exec(source)?.[1]
    const version = /ControllerName\((\w+)\./.exec(source)?.[1]
    if (type === undefined || version === undefined)
      throw new Error(`${file} is not a controller that Upjet generated.`)
    controllers.set(type, {
      version,
      client: clientOf(source),
      nameInitializer: source.includes('NewNameAsExternalName'),
      configuredInitializers: source.includes('.InitializerFns'),
    })
  }
  return controllers
}

function clientOf(source: string): KindFacts['client'] {
  if (source.includes('NewTerraformPluginSDK')) return 'sdk'
  if (source.includes('NewTerraformPluginFramework')) return 'framework'
  return source.includes('.NewConnector(') ? 'cli' : undefined
}

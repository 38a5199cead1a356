import type { Catalog } from '../catalog/catalog.ts'
import { renderOnce } from '../compose/render/render-once.ts'
import { goMessage } from '../go/error.ts'
import { mapAt, stringAt, withValueAt, type Path } from '../go/path.ts'
import type { ValueMap } from '../go/value.ts'
import { nameOf, namespaceOf, typeOf, type KubeObject } from '../kube/object.ts'
import { toArguments, withInitialName } from '../terraform/arguments.ts'
import { factsOf, whyNotBacked } from '../terraform/backing.ts'
import { mainTf, resourceBlock } from '../terraform/main-tf.ts'
import { secretText, type ReadSecret } from '../terraform/secrets.ts'
import { typeKey } from '../trace/place.ts'
import { documentsOf, type File, type Workspace } from '../workspace/workspace.ts'
import { toFindings, type Finding } from './finding.ts'
import { execute, type Finished, type RunContext } from './run.ts'
import type { Settings } from './settings.ts'

export interface TerraformResource {
  readonly kind: string
  readonly name: string
  /** Its name in the Composition, when it was composed. */
  readonly resource?: string
  readonly type?: string
  /** Values from Secrets are in it in clear text, as in the real file. */
  readonly mainTf?: ValueMap
  /** The paths in the resource's block that hold them. */
  readonly secrets?: readonly Path[]
  /** Converted from a pasted CRD alone, so Terraform's names follow by rule, and `type` is only a guess. */
  readonly generic?: boolean
  readonly error?: string
}

export interface TerraformResult {
  readonly resources: readonly TerraformResource[]
  readonly findings: Finding[]
}

/** `terraform`, with its trace. */
export function traceTerraform(files: readonly File[], settings: Settings): Promise<Finished<TerraformResource[]>> {
  return execute('render', files, settings, convertAll)
}

/** Each managed resource, pasted or composed, as it stands: no reference is resolved and no default tag added. */
export async function terraform(files: readonly File[], settings: Settings): Promise<TerraformResult> {
  const { result, diagnostics, run } = await traceTerraform(files, settings)
  return { resources: result ?? [], findings: toFindings(diagnostics, run.workspace.files) }
}

async function convertAll({ workspace, catalog, root, settings }: RunContext): Promise<TerraformResource[]> {
  const composes = documentsOf(workspace, 'composition').length > 0
  const { seed, startTime, runner } = settings
  const composed = composes ? (await renderOnce({ workspace, seed, startTime, runner }, root)).composed : {}
  // With a Composition, an observed resource is the earlier self of a composed one.
  const pasted = workspace.documents
    .filter(({ role }) => role === 'required' || (role === 'observed' && !composes))
    .map(({ value }) => value)
  const read = secretReader(workspace, Object.values(composed))
  const converted = await Promise.all([
    ...pasted.map(async (object) => {
      const { apiVersion, kind } = typeOf(object)
      const isBacked = factsOf(await catalog.lookup(apiVersion, kind)) !== undefined
      return isBacked || mapAt(object, 'spec', 'forProvider') ? [await convert(object, catalog, read)] : []
    }),
    ...Object.entries(composed).map(async ([resource, object]) => [
      { ...(await convert(withName(object), catalog, read)), resource },
    ]),
  ])
  return converted.flat()
}

/** An API server would complete a `generateName`. */
function withName(object: KubeObject): KubeObject {
  const generated = `${stringAt(object, 'metadata', 'generateName') ?? ''}xxxxx`
  return withValueAt(object, ['metadata', 'name'], nameOf(object) || generated)
}

async function convert(object: KubeObject, catalog: Catalog, read: ReadSecret): Promise<TerraformResource> {
  const [type, name] = [typeOf(object), nameOf(object)]
  const lookup = await catalog.lookup(type.apiVersion, type.kind)
  const facts = factsOf(lookup)
  if (facts === undefined) return { kind: type.kind, name, error: whyNotBacked(type, lookup) }
  const head = { kind: type.kind, name, type: facts.schema.type, ...(facts.generic && { generic: true }) }
  try {
    const converted = toArguments(facts, withInitialName(facts, object), read)
    const block = resourceBlock(facts, object, converted)
    return { ...head, mainTf: mainTf(facts, object, block), secrets: converted.secrets }
  } catch (error) {
    return { ...head, error: goMessage(error) }
  }
}

function secretReader(workspace: Workspace, composed: readonly KubeObject[]): ReadSecret {
  const secrets = new Map(
    [...workspace.documents.map(({ value }) => value), ...composed]
      .filter((object) => typeKey(typeOf(object)) === 'Secret.')
      .map((secret) => [`${namespaceOf(secret) ?? 'default'}/${nameOf(secret)}`, secret]),
  )
  return ({ name, namespace }) => {
    const secret = secrets.get(`${namespace || 'default'}/${name}`)
    return secret && secretText(secret)
  }
}

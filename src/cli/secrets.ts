import type { Catalog } from '../catalog/catalog.ts'
import type { Finding } from '../engine/finding.ts'
import { encodeBase64 } from '../go/base64.ts'
import { isList, isMap, type Value, type ValueMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { secretText } from '../terraform/secrets.ts'
import { MASK, masked, sensitivityOf } from '../terraform/sensitive.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** A shorter value, such as a port or `admin`, is likely to stand in a text by chance. */
const SHORTEST_SOUGHT = 6

function isSecret(value: ValueMap): boolean {
  const { apiVersion, kind } = typeOf(value)
  return apiVersion === 'v1' && kind === 'Secret'
}

/** Hides secret values in what a command prints. */
export class Masker {
  /** The values of the workspace's own Secrets, plain and in base64, the longest first. */
  readonly #known: readonly string[]
  readonly #catalog: Catalog

  constructor({ workspace, catalog }: { readonly workspace: Workspace; readonly catalog: Catalog }) {
    const plain = workspace.documents
      .filter(({ role, value }) => role === 'credentials' || isSecret(value))
      .flatMap(({ value }) => Object.values(secretText(value)))
      .filter(({ length }) => length >= SHORTEST_SOUGHT)
    this.#known = [...new Set([...plain, ...plain.map(encodeBase64)])].sort((a, b) => b.length - a.length)
    this.#catalog = catalog
  }

  text(text: string): string {
    return this.#known.reduce((rest, secret) => rest.replaceAll(secret, MASK), text)
  }

  findings(findings: readonly Finding[]): Finding[] {
    return findings.map((finding) => ({ ...finding, message: this.text(finding.message) }))
  }

  /** Hides the data of every Secret in a value, however deep, and the workspace's secrets wherever they were copied. */
  value<T extends Value>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T
    if (isList(value)) return value.map((item) => this.value(item)) as Value as T
    if (!isMap(value)) return value
    const hidden = isSecret(value) ? masked(value, ([field]) => field === 'data' || field === 'stringData') : value
    return Object.fromEntries(Object.entries(hidden).map(([key, item]) => [key, this.value(item)])) as T
  }

  /** Also hides what the schema of a Terraform type calls sensitive. */
  async attributes(type: string, attributes: ValueMap): Promise<ValueMap> {
    const facts = await this.#catalog.lookupType(type)
    return this.value(facts === undefined ? attributes : masked(attributes, sensitivityOf(facts)))
  }
}

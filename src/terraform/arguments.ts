import { withIdentifier } from '../catalog/external-name.ts'
import type { KindFacts } from '../catalog/kind.ts'
import { compareStrings } from '../go/bytes.ts'
import type { Path } from '../go/path.ts'
import type { ValueMap } from '../go/value.ts'
import { setField } from '../kube/fieldpath.ts'
import { annotation, EXTERNAL_NAME, nameOf, namespaceOf, withAnnotation, type KubeObject } from '../kube/object.ts'
import { withSingletonLists, withTerraformNames } from './fields.ts'
import { spellIgnored } from './ignore-changes.ts'
import { initialOnly, withInitial } from './init-provider.ts'
import { secretArguments, type ReadSecret } from './secrets.ts'
import { watched, watchedSection } from './versions.ts'

/** What a managed resource asks of Terraform. */
export interface Arguments {
  /** Upjet's parameters: the resource's block without `lifecycle` and `timeouts`. */
  readonly values: ValueMap
  /** The paths in `values` that only `initProvider` sets. They count at creation and never again. */
  readonly ignored: readonly Path[]
  /** The same as `main.tf.json` lists them, which is without the index of a singleton block. */
  readonly ignoreChanges: readonly string[]
  /** The paths in `values` that came from Secrets. */
  readonly secrets: readonly Path[]
}

/** The resource once its name initializer, if it has one, has given it an external name. */
export function withInitialName(facts: KindFacts, resource: KubeObject): KubeObject {
  const isUnnamed = facts.nameInitializer && !annotation(resource, EXTERNAL_NAME)
  return isUnnamed ? withAnnotation(resource, EXTERNAL_NAME, nameOf(resource)) : resource
}

/** Converts the resource as it stands, external name included. Throws a `GoError` where Upjet fails. */
export function toArguments(facts: KindFacts, resource: KubeObject, readSecret: ReadSecret): Arguments {
  const { forProvider, initProvider, externalName } = watched(facts)
  const spec = watchedSection(facts, resource, 'forProvider')
  const initialSpec = watchedSection(facts, resource, 'initProvider')
  const given = withTerraformNames(forProvider, spec)
  const initial = withTerraformNames(initProvider, initialSpec)
  const wrap = (values: ValueMap): ValueMap => withSingletonLists(forProvider, values)

  const read: ReadSecret = (ref) => readSecret({ ...ref, namespace: namespaceOf(resource) ?? ref.namespace })
  // Upjet finds the refs of both sections by the paths that `forProvider` has.
  const secrets = [initialSpec, spec].flatMap((section) => secretArguments(forProvider, section, read))
  const values = secrets.reduce((all, { path, value }) => setField(all, path, value), wrap(withInitial(given, initial)))
  const ignoreChanges = initialOnly(given, initial).map(spellIgnored).sort(compareStrings)
  return {
    values: withIdentifier(externalName, values, annotation(resource, EXTERNAL_NAME) ?? ''),
    ignored: ignoreChanges.length === 0 ? [] : initialOnly(wrap(given), wrap(initial)),
    ignoreChanges,
    secrets: secrets.map(({ path }) => path),
  }
}

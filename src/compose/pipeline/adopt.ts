import { GoError, wrap } from '../../go/error.ts'
import { withIntegers } from '../../go/numbers.ts'
import { stringAt } from '../../go/path.ts'
import { quote } from '../../go/quote.ts'
import { within } from '../../go/within.ts'
import { nameOf, namespaceOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { nameFaults } from '../../kube/schema/names.ts'
import { inDesired, typeKey } from '../../trace/place.ts'
import type { Pass } from '../composer.ts'
import { withComposedMetadata, withMetadata } from '../metadata.ts'
import { withGeneratedName } from '../names.ts'

const RBAC_TYPE = /^(Cluster)?Role(Binding)?\.rbac\.authorization\.k8s\.io$/

function hasValidName(object: KubeObject): boolean {
  const name = RBAC_TYPE.test(typeKey(typeOf(object))) ? nameOf(object).replaceAll(':', '') : nameOf(object)
  return nameFaults(name, 'subdomain').length === 0
}

/** A resource that exists keeps its identity, whatever the function asks for. */
function withIdentityOf(observed: KubeObject, desired: KubeObject, { control }: Pass): KubeObject {
  const fields = control.crossplane === 'v2' ? ['namespace', 'name', 'generateName'] : ['namespace', 'name']
  return fields.reduce((result, key) => withMetadata(result, key, stringAt(observed, 'metadata', key)), desired)
}

/** A namespaced XR composes only in its own namespace. */
function checkScope(pass: Pass, name: string, object: KubeObject): void {
  const [own, asked] = [pass.ref.namespace, namespaceOf(object)]
  if (own === undefined || asked === own) return
  if (asked !== undefined) {
    const message = `cannot create composed resource ${quote(name)} in namespace ${quote(asked)}, using XR namespace ${quote(own)} instead`
    pass.events.push({ severity: 'Warning', reason: 'NamespaceOverridden', message })
    return
  }
  const what = `(a ${typeOf(object).kind} named ${nameOf(object)})`
  const failure = `cannot check if composed resource ${quote(name)} is namespaced ${what}: failed to get restmapping`
  if (within(failure, () => pass.control.store.isNamespaced(typeOf(object))) !== false) return
  throw new GoError(
    `cannot apply cluster scoped composed resource ${quote(name)} ${what} for a namespaced composite resource.`,
  )
}

function adopted(pass: Pass, name: string, desired: KubeObject, observed: KubeObject | undefined): KubeObject {
  const { control, xr } = pass
  let object = observed === undefined ? desired : withIdentityOf(observed, desired, pass)
  if (control.crossplane === 'v2') checkScope(pass, name, object)
  try {
    object = withComposedMetadata(object, xr, name, control.crossplane)
  } catch (error) {
    throw wrap(`cannot render metadata for composed resource ${quote(name)}`, error)
  }
  object = withGeneratedName(object, name, control)
  if (control.crossplane === 'v1' || hasValidName(object)) return withIntegers(object)
  throw new GoError(
    `cannot apply composed resource ${quote(name)} because it has an invalid name ${quote(nameOf(object))}. ` +
      'Must be a valid RFC 1123 subdomain name.',
  )
}

/** A desired resource as Crossplane will send it: named, labelled and owned. Throws a `GoError`. */
export function adopt(pass: Pass, name: string, desired: KubeObject, observed: KubeObject | undefined): KubeObject {
  const subject = inDesired(pass.ref, name)
  const step = pass.step.begin('adopt', `Name ${name}`, { name }, { subject })
  try {
    const object = adopted(pass, name, desired, observed)
    step.write(subject, desired, object)
    return object
  } catch (error) {
    if (error instanceof GoError) step.end('failed', error.message)
    throw error
  }
}

import { Catalog } from '../../catalog/catalog.ts'
import { loadBundledPack } from '../../engine/bundled-packs.ts'

export const catalog = new Catalog(loadBundledPack)

export const schemaOf = async (type) => (await catalog.lookupType(type)).schema

export const factsFor = async ({ apiVersion, kind }) => (await catalog.lookup(apiVersion, kind)).facts

/** A namespaced AWS resource, such as `aws('ec2/VPC', { cidrBlock })`. */
export function aws(type, forProvider, spec = {}) {
  const [service, kind] = type.split('/')
  return {
    apiVersion: `${service}.aws.m.upbound.io/v1beta1`,
    kind,
    metadata: { name: 'demo', namespace: 'team' },
    spec: { forProvider, ...spec },
  }
}

/** The same resource in a cluster-scoped version. */
export function clusterScoped(resource, version) {
  return {
    ...resource,
    apiVersion: resource.apiVersion.replace(/m\.upbound\.io.*/, `upbound.io/${version}`),
    metadata: { name: 'demo' },
  }
}

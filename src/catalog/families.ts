import type { Scope } from './pack.ts'

/** The providers that have packs, each with the prefix of its Terraform types. */
export const FAMILIES = { aws: 'aws_', gcp: 'google_', azure: 'azurerm_' } as const
export type Family = keyof typeof FAMILIES

/** What an API group's name says. */
export interface Group {
  readonly family: Family
  readonly service: string
  readonly scope: Scope
  /** A group of provider-jet-aws, which stands for today's cluster-scoped one. */
  readonly jet: boolean
}

const GROUP = /^(?:([a-z0-9]+)\.)?(?:(aws|gcp|azure)\.(m\.)?upbound\.io|aws\.jet\.crossplane\.io)$/

/** A group with no first label of its own, such as `azure.upbound.io`, is the service named after its family. */
export function parseGroup(name: string): Group | undefined {
  const match = GROUP.exec(name)
  if (match === null) return undefined
  const family = (match[2] ?? 'aws') as Family
  return { family, service: match[1] ?? family, scope: match[3] ? 'namespaced' : 'cluster', jet: !match[2] }
}

export function groupName({ family, service, scope, jet }: Group): string {
  const domain = jet ? 'jet.crossplane.io' : scope === 'namespaced' ? 'm.upbound.io' : 'upbound.io'
  return service === family ? `${family}.${domain}` : `${service}.${family}.${domain}`
}

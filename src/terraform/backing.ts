import type { KindFacts, Lookup } from '../catalog/kind.ts'
import type { TypeRef } from '../trace/place.ts'

/** The facts to convert a kind with. A version that we lack is read as the one that the controller watches. */
export function factsOf(lookup: Lookup | undefined): KindFacts | undefined {
  return lookup !== undefined && 'facts' in lookup ? lookup.facts : undefined
}

/** Why a kind that has no facts has no Terraform. */
export function whyNotBacked({ apiVersion, kind }: TypeRef, lookup: Lookup | undefined): string {
  if (lookup?.status === 'unavailable') return `The catalogue could not be loaded for ${apiVersion}: ${lookup.reason}`
  if (lookup?.status === 'unknown-kind') {
    return `${kind} in ${apiVersion} is not in the catalogue. Paste its CRD for a generic conversion.`
  }
  return `${kind} in ${apiVersion} is not backed by Terraform. If an Upjet provider serves it, paste its CRD for a generic conversion.`
}

import type { Catalog } from '../catalog.ts'

/** The facts of a kind that the catalogue must have. */
export async function known(catalog: Catalog, apiVersion: string, kind: string) {
  const found = await catalog.lookup(apiVersion, kind)
  if (found.status !== 'known') throw new Error(`${apiVersion} ${kind} is ${found.status}.`)
  return found.facts
}

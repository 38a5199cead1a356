import type { Reference } from '../../catalog/field.ts'
import { compareStrings } from '../../go/bytes.ts'
import { GoError, goMessage } from '../../go/error.ts'
import { mapAt, spellPath, stringAt } from '../../go/path.ts'
import { compact, jsonEqual, withKey, type Value, type ValueMap } from '../../go/value.ts'
import { setField } from '../../kube/fieldpath.ts'
import { nameOf, namespaceOf, refOf, type KubeObject } from '../../kube/object.ts'
import { inCluster, typeKey } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { extract, extractedPath } from './extract.ts'
import type { Pass } from './pass.ts'
import { namespaceFor, refsOf, selected, selectorOf, type Site } from './reference-sites.ts'

const MANAGER = 'managed.crossplane.io/api-simple-reference-resolver'

interface Resolved {
  readonly value: string
  readonly ref: ValueMap
}

/** Fills in these fields. The first that fails ends it, and nothing is saved. */
export async function resolveReferences(pass: Pass, sites: readonly Site[]): Promise<void> {
  const step = pass.step.begin('references', 'Resolve references', null)
  let resolved = pass.object
  for (const site of sites) {
    const field = [...site.at, site.field.name]
    const child = step.begin('reference', spellPath(field), {
      field,
      target: { apiVersion: site.reference.apiVersion, kind: site.reference.kind },
    })
    try {
      const holder = withResolved(site, mapAt(resolved, ...site.at) ?? {}, resolve(site, pass, child))
      resolved = setField(resolved, site.at, holder)
    } catch (caught) {
      child.end('waiting', goMessage(caught))
      step.end('waiting', `${site.goPath}: ${child.message}`)
      throw new GoError(`cannot resolve references: ${step.message}`)
    }
  }
  if (jsonEqual(pass.object, resolved)) return
  pass.object = await pass.world.store.update(resolved, { manager: MANAGER, step })
}

function isOptional(refOrSelector: ValueMap | undefined): boolean {
  return stringAt(refOrSelector, 'policy', 'resolution') === 'Optional'
}

function resolve(site: Site, pass: Pass, step: Recorder): Resolved[] {
  const refs = refsOf(site)
  step.read(pass.place, pass.object, [...site.at, site.reference[refs.length > 0 ? 'refName' : 'selectorName']])
  const resolved = refs.length > 0 ? follow(refs, site, pass, step) : select(site, pass, step)
  const empty = resolved.find(({ value }) => value === '')
  if (empty !== undefined && !isOptional(refs.length > 0 ? empty.ref : selectorOf(site))) {
    throw new GoError('referenced field was empty (referenced resource may not yet be ready)')
  }
  return resolved
}

function follow(refs: readonly ValueMap[], { reference }: Site, pass: Pass, step: Recorder): Resolved[] {
  const resolved: Resolved[] = []
  for (const ref of refs) {
    const { apiVersion, kind } = reference
    const wanted = { apiVersion, kind, name: stringAt(ref, 'name') ?? '', namespace: namespaceFor(ref, pass.object) }
    const target = pass.world.store.get(wanted)
    if (target === undefined) {
      step.read(inCluster(wanted), undefined)
      if (isOptional(ref)) return []
      throw new GoError(`cannot get referenced resource: ${typeKey(wanted)} "${wanted.name}" not found`)
    }
    resolved.push({ value: take(reference, target, step), ref })
  }
  return resolved
}

function select(site: Site, pass: Pass, step: Recorder): Resolved[] {
  const selector = selectorOf(site) ?? {}
  const matches = selected(selector, pass.object, pass.world.store.list(site.reference))
  if (matches.length === 0 && !isOptional(selector)) throw new GoError('no resources matched selector')
  const taken = matches.slice(0, site.field.type.kind === 'list' ? undefined : 1).map((target) => ({
    value: take(site.reference, target, step),
    ref: compact({ name: nameOf(target), namespace: namespaceOf(target) }),
  }))
  const distinct = new Map(taken.map((resolved) => [resolved.value, resolved]))
  return [...distinct.values()].sort((a, b) => compareStrings(a.value, b.value))
}

function take({ extractor }: Reference, target: KubeObject, step: Recorder): string {
  step.read(inCluster(refOf(target)), target, extractedPath(extractor, target))
  if (extractor.kind === 'unknown') step.fidelity = 'generic'
  return extract(extractor, target)
}

function withResolved({ field, reference }: Site, holder: ValueMap, resolved: readonly Resolved[]): ValueMap {
  const many = field.type.kind === 'list'
  const { kind } = 'of' in field.type ? field.type.of : field.type
  const values = resolved.map(({ value }): Value => (kind === 'string' || value === '' ? value : Number(value)))
  const refs = resolved.map(({ ref }) => ref)
  const set = (map: ValueMap, key: string, items: readonly Value[]): ValueMap => {
    const next = many && items.length > 0 ? items : items[0] || undefined
    return jsonEqual(next, map[key]) ? map : withKey(map, key, next)
  }
  return set(set(holder, field.name, values), reference.refName, refs)
}

import { cached } from '../../../go/cached.ts'
import { valueAt } from '../../../go/path.ts'
import { isList } from '../../../go/value.ts'
import { nameOf, namespaceOf, type KubeObject } from '../../../kube/object.ts'
import { fixOf, setField } from '../../../kube/yaml/edit.ts'
import { extract } from '../../../simulate/provider/extract.ts'
import {
  needsResolving,
  refsOf,
  selected,
  selectorOf,
  sitesOf,
  namespaceFor,
  type Site,
} from '../../../simulate/provider/reference-sites.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { typeKey } from '../../../trace/place.ts'
import { enclosing } from '../../../trace/step.ts'
import { listNames, showValue } from '../../../trace/wording.ts'
import type { Run } from '../../rule.ts'
import { concludedPhases, fieldName, sourceAt, standingsOf, writerAt, writtenNode, type Standing } from './standing.ts'

/** Fields that were resolved once, and that their reference or selector would now fill with something else. */
export function* staleReferences(run: Run): Iterable<Diagnostic> {
  const [phase] = concludedPhases(run)
  const standings = standingsOf(run).filter((standing) => standing.phase === phase)
  const byType = new Map<string, KubeObject[]>()
  for (const { ref, object } of standings) {
    cached(byType, typeKey(ref), () => []).push(object)
  }
  for (const standing of standings) {
    for (const site of sitesOf(standing.object, standing.facts)) {
      const finding = needsResolving(site)
        ? undefined
        : stale(standing, site, byType.get(typeKey(site.reference)) ?? [])
      if (finding !== undefined) yield finding
    }
  }
}

function stale(standing: Standing, site: Site, candidates: readonly KubeObject[]): Diagnostic | undefined {
  const path = [...site.at, site.field.name]
  const held = valueAt(standing.object, path) ?? ''
  const selector = selectorOf(site)
  const named = (target: KubeObject): boolean =>
    refsOf(site).some(
      (ref) => ref.name === nameOf(target) && namespaceFor(ref, standing.object) === namespaceOf(target),
    )
  const targets = selector === undefined ? candidates.filter(named) : selected(selector, standing.object, candidates)
  const values = targets.map((target) => extract(site.reference.extractor, target)).filter((value) => value !== '')
  const kept = (isList(held) ? held : [held]).map(String)
  const agrees = isList(held) ? values.every((value) => kept.includes(value)) : values.includes(kept[0]!)
  if (values.length === 0 || agrees) return undefined
  const resolver = enclosing(writerAt(standing, path)?.step, 'references')
  if (resolver === undefined) return undefined
  const companion = selector === undefined ? site.reference.refName : site.reference.selectorName
  const node = writtenNode(standing)?.at(...site.at, companion)
  // Each item of a list of refs has a policy of its own.
  const isFixable = node?.exact === true && (selector !== undefined || !isList(held))
  return {
    code: 'reference-not-resolved-again',
    severity: 'warning',
    message:
      `${fieldName(path)} of ${standing.name} keeps ${showValue(held)}, though ${companion} now leads to ` +
      `${listNames(values.map((value) => showValue(value)))} (${site.reference.kind} ${listNames(targets.map(nameOf))}). ` +
      `A field that has a value is not resolved again. Set policy.resolve to Always in ${companion}.`,
    source: sourceAt(standing, [...site.at, companion]),
    step: resolver.id,
    fix: isFixable ? fixOf('Always resolve it', setField(node, ['policy', 'resolve'], 'Always')) : undefined,
  }
}

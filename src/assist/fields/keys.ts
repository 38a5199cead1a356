import { NAME_ANNOTATION } from '../../compose/functions/go-templating/annotations.ts'
import { isMap } from '../../go/value.ts'
import { writeScalar } from '../../kube/yaml/write-scalar.ts'
import { fieldSuggestion, isRequired, type Suggestion } from '../answers.ts'
import type { Question } from '../question.ts'
import { childOf, declaredKeys, isListSite, isMapSite, type Site } from '../site.ts'

const ANNOTATIONS = {
  'crossplane.io/external-name': 'The name or ID of the object in the cloud.',
  'crossplane.io/paused': 'With "true", nothing reconciles the object.',
}

const TEMPLATE_ANNOTATIONS = {
  [NAME_ANNOTATION]: 'The name of the resource in the Composition. Every composed resource needs one.',
  'gotemplating.fn.crossplane.io/ready': 'With "True" or "False", the template decides whether the resource is ready.',
}

/** What follows a key, up to where its value is typed. */
function opening(site: Site, column: number | undefined): string {
  if (column === undefined) return ': '
  if (site.trail.join('.') === 'inline.template') return `: |\n${' '.repeat(column + 2)}`
  if (isListSite(site)) return `:\n${' '.repeat(column)}- `
  return isMapSite(site) ? `:\n${' '.repeat(column + 2)}` : ': '
}

/** The keys that a map does not have yet, the required ones first. `dash` starts a new list item with them. */
export function suggestKeys({ cursor, inTemplate }: Question, map: Site, dash = ''): Suggestion[] {
  const { role, before, after, column, style } = cursor
  const isFree = (key: string): boolean =>
    !isMap(map.value) || !Object.hasOwn(map.value, key) || (role === 'key' && key === before + after)
  const spell = (key: string, site: Site): Pick<Suggestion, 'text' | 'continues'> => {
    if (style === 'quoted') return { text: key }
    if (role === 'key') return { text: writeScalar(key) }
    return {
      text: dash + writeScalar(key) + opening(site, column === undefined ? column : column + dash.length),
      continues: true,
    }
  }
  if (map.trail.join('.') === 'metadata.annotations') {
    return Object.entries({ ...(inTemplate && TEMPLATE_ANNOTATIONS), ...ANNOTATIONS })
      .filter(([key]) => isFree(key))
      .map(([key, about]) => ({ label: key, kind: 'field', about, ...spell(key, childOf(map, key)) }))
  }
  const keys = declaredKeys(map).filter(isFree)
  return [...keys.filter((key) => isRequired(map, key)), ...keys.filter((key) => !isRequired(map, key))].map((key) => {
    const site = childOf(map, key)
    const suggestion = fieldSuggestion(key, site)
    const detail = isRequired(map, key) ? `${suggestion.detail}, required` : suggestion.detail
    return { ...suggestion, detail, ...spell(key, site) }
  })
}

import { stringAt, type Path } from '../../go/path.ts'
import { isList, isMap, own } from '../../go/value.ts'
import { writeScalar } from '../../kube/yaml/write-scalar.ts'
import { writeFlow } from '../../kube/yaml/write.ts'
import { describeField, isRequired, type Completion, type Hover, type Reach, type Suggestion } from '../answers.ts'
import type { Question } from '../question.ts'
import { childOf, choicesOf, isListSite, isMapSite, type Site } from '../site.ts'
import { suggestKeys } from './keys.ts'
import { namesFor } from './names.ts'
import { pathRoots } from './path-roots.ts'
import { completePath, hoverPath } from './paths.ts'
import { suggestApiVersions, suggestKinds } from './types.ts'

async function siteAt({ sites, cursor }: Question, path: Path): Promise<Site> {
  return sites.at(await sites.object(cursor.document), path)
}

function wholeToken({ cursor }: Question): Reach {
  return { back: cursor.before.length, ahead: cursor.after.length }
}

async function suggestValues(question: Question, site: Site, path: Path): Promise<Suggestion[]> {
  const { note, schema } = site
  const fallback = schema?.default === undefined ? [] : [schema.default]
  const choices = choicesOf(site)
  const names = note?.names === undefined || isListSite(site) ? [] : await namesFor(note.names, question, path)
  const isQuoted = question.cursor.style === 'quoted'
  const values = (choices.length > 0 ? choices : fallback).map((value): Suggestion => {
    const text = isMap(value) || isList(value) ? writeFlow(value) : writeScalar(value)
    const label = typeof value === 'string' ? value : text
    const detail = value === schema?.default ? 'default' : undefined
    return {
      label,
      kind: 'value',
      text: isQuoted ? label : text,
      detail,
      about: own(note?.choices, label) || undefined,
    }
  })
  const named = names.map((name): Suggestion => ({
    ...name,
    kind: 'value',
    text: isQuoted ? name.label : writeScalar(name.label),
  }))
  return [...values, ...named]
}

async function suggestAtValue(question: Question, site: Site): Promise<Suggestion[]> {
  const { path } = question.cursor
  const key = site.trail.at(-1)
  if ((key !== 'apiVersion' && key !== 'kind') || choicesOf(site).length > 0) return suggestValues(question, site, path)
  const object = await siteAt(question, path.slice(0, -1))
  // An XRD's `names.kind` is a new name, and a field of the user's may be called `kind` too.
  const namesType =
    childOf(object, 'apiVersion').trail.at(-1) === 'apiVersion' || question.cursor.document.kind === 'Scenario'
  if (!namesType) return []
  return key === 'kind' ? suggestKinds(question, object) : suggestApiVersions(question, object)
}

/** A word is a key, or the start of a list's item. */
async function suggestAtWord(question: Question, site: Site): Promise<Suggestion[]> {
  const { path, column } = question.cursor
  if (isListSite(site) && column !== undefined) {
    const item = childOf(site, 0)
    if (isMapSite(item)) return suggestKeys(question, item, '- ')
    const values = await suggestValues(question, item, [...path, 0])
    return values.map((value) => ({ ...value, text: `- ${value.text}` }))
  }
  return site.schema?.type === 'object' || site.schema?.properties
    ? suggestKeys(question, site)
    : suggestValues(question, site, path)
}

/** Completes a key or a value. */
export async function completeField(question: Question): Promise<Completion | undefined> {
  const { role, path, style, before } = question.cursor
  if (style === 'block' || (role === 'word' && /^-$|:$/.test(before))) return undefined
  const site = await siteAt(question, path)
  if (role === 'key') return { ...wholeToken(question), suggestions: suggestKeys(question, site) }
  if (role === 'word') return { ...wholeToken(question), suggestions: await suggestAtWord(question, site) }
  const roots = await pathRoots(question, site.trail)
  return roots
    ? completePath(question, roots)
    : { ...wholeToken(question), suggestions: await suggestAtValue(question, site) }
}

async function aboutValue(question: Question, site: Site, text: string): Promise<string | undefined> {
  const { path } = question.cursor
  if (site.trail.join('.') === 'kind')
    return stringAt((await siteAt(question, path.slice(0, -1))).schema, 'description')
  if (site.note?.names === undefined) return own(site.note?.choices, text)
  const name = (await namesFor(site.note.names, question, path)).find(({ label }) => label === text)
  return name?.about ?? name?.detail
}

/** Explains a key or a value. */
export async function hoverField(question: Question): Promise<Hover | undefined> {
  const { role, path, style, before, after } = question.cursor
  if (style === 'block') return undefined
  const [site, text] = [await siteAt(question, path), before + after]
  if (role === 'key') {
    const field = await question.sites.at(site, [text])
    return field.schema && { ...wholeToken(question), ...describeField(text, field, isRequired(site, text)) }
  }
  const roots = role === 'value' ? await pathRoots(question, site.trail) : undefined
  if (roots !== undefined) return hoverPath(question, roots)
  const about = await aboutValue(question, site, text)
  return about ? { ...wholeToken(question), title: text, paragraphs: [about] } : undefined
}

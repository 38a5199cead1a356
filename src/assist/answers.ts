import { listAt, stringAt } from '../go/path.ts'
import { goType, isList, isMap } from '../go/value.ts'
import { itemsOf, type Schema } from '../kube/schema/schema.ts'
import { listNames, showValue } from '../trace/wording.ts'
import { choicesOf, type Site } from './site.ts'

// What the editor is told. It is plain data and plain text, and places are counted in characters from the cursor.

export interface Suggestion {
  readonly label: string
  readonly kind: 'field' | 'value' | 'kind' | 'function' | 'keyword' | 'variable'
  /** A few words beside the label: the current value, or the type. */
  readonly detail?: string | undefined
  readonly about?: string | undefined
  /** What is inserted, if not the label. */
  readonly text?: string | undefined
  /** Whether there is more to choose straight after it. */
  readonly continues?: boolean | undefined
  /** A second edit, from `from` to `to` characters before the cursor. */
  readonly lead?: { readonly from: number; readonly to: number; readonly text: string } | undefined
}

/** How much text before and after the cursor an answer is about. */
export interface Reach {
  readonly back: number
  readonly ahead: number
}

export interface Completion extends Reach {
  /** The likeliest come first. */
  readonly suggestions: readonly Suggestion[]
}

export interface Hover extends Reach {
  /** One line of code. */
  readonly title: string
  readonly paragraphs: readonly string[]
}

export interface Signature {
  readonly name: string
  readonly parameters: readonly string[]
  readonly active: number
  readonly about: string
}

const LONGEST_DETAIL = 32

function typeName(schema: Schema | undefined): string | undefined {
  const item = itemsOf(schema)?.type
  return typeof item === 'string' ? `array of ${item}` : stringAt(schema, 'type')
}

function typeOfSite({ schema, value }: Site): string {
  if (value === undefined || schema?.type !== undefined) return typeName(schema) ?? 'any'
  return isMap(value) ? 'object' : isList(value) ? 'array' : goType(value)
}

/** An XRD's own description comes before ours. That of a whole object describes its kind, not the field. */
function aboutOf({ schema, note }: Site): string | undefined {
  return note?.holds ? note.about : (stringAt(schema, 'description') ?? note?.about)
}

/** A field that is to be written. */
export function fieldSuggestion(label: string, site: Site): Suggestion {
  return { label, kind: 'field', detail: site.note?.holds ? 'object' : typeOfSite(site), about: aboutOf(site) }
}

/** A field that is to be read, so its value is shown. */
export function dataSuggestion(label: string, site: Site): Suggestion {
  const suggestion = fieldSuggestion(label, site)
  return site.value === undefined ? suggestion : { ...suggestion, detail: showValue(site.value, LONGEST_DETAIL) }
}

const LIMITS = ['default', 'pattern', 'format', 'minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems']

export function isRequired(parent: Site, key: string): boolean {
  return listAt(parent.schema, 'required').includes(key)
}

/** What there is to say of a field, whatever it holds. */
export function describeField(name: string, site: Site, required = false): Omit<Hover, keyof Reach> {
  const { schema } = site
  const choices = schema?.type === 'boolean' ? [] : choicesOf(site).map((choice) => showValue(choice))
  const limits = LIMITS.flatMap((key) => (schema?.[key] === undefined ? [] : `${key}: ${showValue(schema[key])}`))
  const paragraphs = [
    aboutOf(site),
    choices.length > 0 && `${site.note?.open ? 'Such as' : 'Takes'} ${listNames(choices, 'or', 12)}.`,
    limits.join(', '),
  ]
  return {
    title: `${name}: ${typeOfSite(site)}${required ? ', required' : ''}`,
    paragraphs: paragraphs.filter((paragraph): paragraph is string => Boolean(paragraph)),
  }
}

/** A field that is read, with what it holds. */
export function describeData(name: string, site: Site): Omit<Hover, keyof Reach> {
  const { title, paragraphs } = describeField(name, site)
  const now = site.value === undefined ? 'Not set.' : `Now ${showValue(site.value, 200)}`
  return { title, paragraphs: [now, ...paragraphs] }
}

import { own } from '../../go/value.ts'
import type { Schema } from '../../kube/schema/schema.ts'

/** What a field's value names, so that it completes from the workspace. */
export type Naming =
  | 'patch-set'
  | 'function'
  | 'pipeline-step'
  | 'composed'
  | 'composition'
  | 'environment-config'
  | 'secret'
  | 'object'
  | 'property'
  | 'terraform-type'

/** What the editor knows of a field beyond its schema. */
export interface Note {
  readonly about: string
  /** The values that it takes, each with what it does. A schema's own `enum` narrows them. */
  readonly choices?: Readonly<Record<string, string>>
  /** Other values than `choices` are valid too. */
  readonly open?: true
  readonly names?: Naming
  /** A whole Kubernetes object, or the input of the step's function. */
  readonly holds?: 'object' | 'input'
}

/**
 * By the last keys of a field's path, joined by dots. List indexes are left out, and a key of the user's own is `*`.
 * The longest ending wins.
 */
export type Notes = Readonly<Record<string, Note | string>>

/** A kind of document. */
export interface Described {
  readonly schema: Schema
  readonly notes: Notes
}

/** No key of a `Notes` has more parts. */
const LONGEST_ENDING = 3

export function noteAt(notes: Notes, trail: readonly string[]): Note | undefined {
  for (let length = LONGEST_ENDING; length > 0; length--) {
    const note = own(notes, trail.slice(-length).join('.'))
    if (note !== undefined) return typeof note === 'string' ? { about: note } : note
  }
  return undefined
}

/** Choices that need no words. */
export function plain(...values: readonly string[]): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, '']))
}

export const CONDITION_STATUSES = plain('True', 'False', 'Unknown')
export const CONDITION_TYPES = plain('Ready', 'Synced')

export const TARGET: Note = {
  about: 'Who gets it.',
  choices: { Composite: 'The XR alone. This is the default.', CompositeAndClaim: 'The XR and its claim.' },
}

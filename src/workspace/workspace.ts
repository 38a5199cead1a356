import type { KubeObject } from '../kube/object.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { SourceNode } from '../trace/source.ts'

export const ROLES = [
  'xr',
  'composition',
  'xrd',
  'functions',
  'observed',
  'required',
  'credentials',
  'context',
] as const

export type Role = (typeof ROLES)[number]

export interface File {
  readonly name: string
  readonly text: string
  /** The role of every document in the file. Without it, each one's role is worked out from its content. */
  readonly role?: Role | undefined
}

/**
 * `xr` covers claims. `required` is any object with no other part to play: a function may ask for it, and `simulate`
 * applies it. `supplied` is the pasted output of a function that we cannot run.
 */
export type DocumentRole = Role | 'crd' | 'scenario' | 'supplied'

export interface Document {
  readonly role: DocumentRole
  /** As kubectl reads it: whole numbers are int64. */
  readonly value: KubeObject
  readonly source: SourceNode
}

export interface Workspace {
  /** The files as given, with distinct names. Template files are here, and yield no documents. */
  readonly files: readonly File[]
  /** In the order pasted. The items of a List are documents of their own. */
  readonly documents: readonly Document[]
  /** An error here means that the text is broken, and nothing should run. */
  readonly diagnostics: readonly Diagnostic[]
}

export function documentsOf(workspace: Workspace, role: DocumentRole): Document[] {
  return workspace.documents.filter((document) => document.role === role)
}

/** The text of the file with a name. It is empty where there is none. */
export function fileText({ files }: Pick<Workspace, 'files'>, name: string): string {
  return files.find((file) => file.name === name)?.text ?? ''
}

import { stringAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { nameOf } from '../../kube/object.ts'
import { groupOf } from '../../trace/place.ts'
import { documentsOf, type Document, type Workspace } from '../../workspace/workspace.ts'
import { FUNCTIONS, type KnownFunction } from './table.ts'

export interface Package {
  /** The last part of the repository's path. */
  readonly name: string
  readonly tag: string | undefined
}

export function functionNamed(workspace: Workspace, name: string): Document | undefined {
  return documentsOf(workspace, 'functions').find(({ value }) => nameOf(value) === name)
}

export function packageIn(declaration: Document | undefined): Package | undefined {
  const reference = stringAt(declaration?.value, 'spec', 'package')?.split('@')[0]
  if (!reference) return undefined
  const [name = '', tag] = reference.slice(reference.lastIndexOf('/') + 1).split(':')
  return { name, tag }
}

/** The function that a step calls: by its Function's package, else by its input's API group, else by its name. */
export function identify(workspace: Workspace, name: string, input: ValueMap | undefined): KnownFunction | undefined {
  const packaged = packageIn(functionNamed(workspace, name))?.name
  const group = groupOf(stringAt(input, 'apiVersion') ?? '')
  return (
    FUNCTIONS.find((known) => known.name === packaged) ??
    FUNCTIONS.find((known) => groupOf(known.input) === group) ??
    FUNCTIONS.find((known) => name.endsWith(known.name) || `function-${name}` === known.name)
  )
}

import type { ErrorCode, Scalar } from 'yaml'

// A document as it was written, before any scalar is given a type.

interface Written {
  /** Offsets. A block map or list ends with its last value. */
  readonly range: readonly [start: number, end: number]
  readonly anchor?: string | undefined
}

export interface ScalarNode extends Written {
  readonly kind: 'scalar'
  readonly type: Scalar.Type
  /** The text, without its quotes, escapes and folds. */
  readonly source: string
  readonly tag?: string | undefined
}

export interface AliasNode extends Written {
  readonly kind: 'alias'
  /** The anchor's name. */
  readonly source: string
}

export interface Pair {
  readonly key: YamlNode
  readonly value: YamlNode | null
}

export interface MapNode extends Written {
  readonly kind: 'map'
  readonly flow: boolean
  readonly items: readonly Pair[]
}

export interface SeqNode extends Written {
  readonly kind: 'seq'
  readonly flow: boolean
  readonly items: readonly YamlNode[]
}

export type YamlNode = ScalarNode | AliasNode | MapNode | SeqNode

export interface ParseError {
  readonly code: ErrorCode
  readonly message: string
  readonly start: number
  readonly end: number
}

export interface ParsedDocument {
  readonly contents: YamlNode | null
  readonly error: ParseError | undefined
}

type Maybe = YamlNode | null | undefined

export const isScalar = (node: Maybe): node is ScalarNode => node?.kind === 'scalar'
export const isAlias = (node: Maybe): node is AliasNode => node?.kind === 'alias'
export const isMap = (node: Maybe): node is MapNode => node?.kind === 'map'
export const isSeq = (node: Maybe): node is SeqNode => node?.kind === 'seq'
export const isCollection = (node: Maybe): node is MapNode | SeqNode => isMap(node) || isSeq(node)

export function isMergeKey(node: YamlNode): boolean {
  return isScalar(node) && node.type === 'PLAIN' && node.source === '<<'
}

export function blockMap(start: number, items: readonly Pair[]): MapNode {
  const last = items.at(-1)
  return { kind: 'map', range: [start, (last?.value ?? last?.key)?.range[1] ?? start], flow: false, items }
}

export function blockSeq(start: number, items: readonly YamlNode[]): SeqNode {
  return { kind: 'seq', range: [start, items.at(-1)?.range[1] ?? start], flow: false, items }
}

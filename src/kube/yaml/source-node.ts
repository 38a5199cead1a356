import type { Path } from '../../go/path.ts'
import type { SourceNode, SourceRange } from '../../trace/source.ts'
import { scalarOffsets } from './scalar-offsets.ts'
import { isAlias, isMap, isScalar, isSeq, type AliasNode, type Pair, type YamlNode } from './tree.ts'

/** What the reader learned of one file's syntax tree. */
export interface Syntax {
  readonly file: string
  readonly text: string
  readonly targets: Map<AliasNode, YamlNode>
  /** The pair that gave each field of a map its value, after duplicates and merges. */
  fields(map: YamlNode): ReadonlyMap<string, Pair>
}

export interface Written {
  /** The whole file. */
  readonly text: string
  readonly node: YamlNode | null
  readonly parent: YamlSource | undefined
}

/** A `SourceNode` over a syntax tree. Children and ranges are worked out when first asked for. */
export class YamlSource implements SourceNode {
  readonly exact: boolean
  readonly #parent: YamlSource | undefined
  readonly #syntax: Syntax
  readonly #node: YamlNode | null
  readonly #key: YamlNode | undefined
  #children: Map<string | number, YamlSource> | undefined
  #range: SourceRange | undefined
  #offsets: Uint32Array | undefined

  constructor(syntax: Syntax, node: YamlNode | null, parent?: YamlSource, key?: YamlNode, exact = true) {
    this.#parent = parent
    this.#syntax = syntax
    this.#node = node
    this.#key = key
    this.exact = exact
  }

  get range(): SourceRange {
    return (this.#range ??= this.rangeOf(this.#node ?? this.#key))
  }

  get keyRange(): SourceRange | undefined {
    return this.#key && this.rangeOf(this.#key)
  }

  /** How the value is written, for those who edit it. */
  get written(): Written {
    return { text: this.#syntax.text, node: this.#node, parent: this.#parent }
  }

  /** The entries of a map or list in the order written, duplicates and `<<` included. */
  entries(): YamlSource[] {
    const node = this.#node
    if (isMap(node)) return node.items.map(({ key, value }) => new YamlSource(this.#syntax, value, this, key))
    return isSeq(node) ? node.items.map((item) => new YamlSource(this.#syntax, item, this)) : []
  }

  at(...path: Path): YamlSource {
    return path.reduce((node: YamlSource, segment) => node.child(segment), this)
  }

  slice(start: number, end: number): SourceRange {
    const node = this.target()
    if (!this.exact || !isScalar(node)) return this.range
    const offsets = (this.#offsets ??= scalarOffsets(this.#syntax.text, node))
    const last = offsets.length - 1
    const from = offsets[Math.min(start, last)]!
    const to = end > start ? Math.min(offsets[Math.min(end - 1, last)]! + 1, node.range[1]) : from
    return { file: this.#syntax.file, start: from, end: to }
  }

  private target(): YamlNode | null {
    return isAlias(this.#node) ? (this.#syntax.targets.get(this.#node) ?? null) : this.#node
  }

  private child(segment: string | number): YamlSource {
    if (!this.exact) return this
    let child = this.#children?.get(segment)
    if (child !== undefined) return child
    const node = this.target()
    const item = isSeq(node) && typeof segment === 'number' ? node.items[segment] : undefined
    const field = isMap(node) && typeof segment === 'string' ? this.#syntax.fields(node).get(segment) : undefined
    if (item !== undefined) child = new YamlSource(this.#syntax, item, this)
    else if (field !== undefined) child = new YamlSource(this.#syntax, field.value, this, field.key)
    else child = new YamlSource(this.#syntax, this.#node, this.#parent, this.#key, false)
    ;(this.#children ??= new Map()).set(segment, child)
    return child
  }

  private rangeOf(node: YamlNode | undefined): SourceRange {
    const { file, text } = this.#syntax
    if (node === undefined) return { file, start: 0, end: 0 }
    const start = node.range[0]
    let end = node.range[1]
    while (end > start && ' \t\r\n'.includes(text[end - 1]!)) end--
    return { file, start, end }
  }
}

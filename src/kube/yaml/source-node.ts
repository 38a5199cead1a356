import { isAlias, isMap, isScalar, isSeq, type Alias, type ParsedNode, type Scalar } from 'yaml'
import type { Path } from '../../go/path.ts'
import type { SourceNode, SourceRange } from '../../trace/source.ts'
import { scalarOffsets } from './scalar-offsets.ts'

/** The key and value nodes that gave a map's field its value, after duplicates and merges. */
export interface Field {
  readonly key: ParsedNode
  readonly value: ParsedNode | null
}

/** What the reader learned of one file's syntax tree. */
export interface Syntax {
  readonly file: string
  readonly text: string
  readonly targets: Map<Alias, ParsedNode>
  fields(map: ParsedNode): ReadonlyMap<string, Field>
}

export interface Written {
  /** The whole file. */
  readonly text: string
  readonly node: ParsedNode | null
  readonly parent: YamlSource | undefined
}

/** A `SourceNode` over the `yaml` package's syntax tree. Children and ranges are worked out when first asked for. */
export class YamlSource implements SourceNode {
  readonly exact: boolean
  readonly #parent: YamlSource | undefined
  readonly #syntax: Syntax
  readonly #node: ParsedNode | null
  readonly #key: ParsedNode | undefined
  #children: Map<string | number, YamlSource> | undefined
  #range: SourceRange | undefined
  #offsets: Uint32Array | undefined

  constructor(syntax: Syntax, node: ParsedNode | null, parent?: YamlSource, key?: ParsedNode, exact = true) {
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
    const offsets = (this.#offsets ??= scalarOffsets(this.#syntax.text, node as Scalar.Parsed))
    const last = offsets.length - 1
    const from = offsets[Math.min(start, last)]!
    const to = end > start ? Math.min(offsets[Math.min(end - 1, last)]! + 1, node.range[1]) : from
    return { file: this.#syntax.file, start: from, end: to }
  }

  private target(): ParsedNode | null {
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

  /** A block ends with its last value, where the parser would add the comments and blank lines that follow. */
  private rangeOf(node: ParsedNode | undefined): SourceRange {
    const { file, text } = this.#syntax
    if (node === undefined) return { file, start: 0, end: 0 }
    let last = node
    for (;;) {
      const pair = isMap(last) && !last.flow ? last.items.at(-1) : undefined
      const next = isSeq(last) && !last.flow ? last.items.at(-1) : (pair?.value ?? pair?.key)
      if (next === undefined) break
      last = next
    }
    const start = node.range[0]
    let end = last.range[1]
    while (end > start && ' \t\r\n'.includes(text[end - 1]!)) end--
    return { file, start, end }
  }
}

import { ownSize } from '../../go/size.ts'
import { isMap as isValueMap, put, type DraftMap, type Value } from '../../go/value.ts'
import type { FindingCode } from '../../trace/codes.ts'
import type { Diagnostic, Severity } from '../../trace/diagnostic.ts'
import type { SourceNode } from '../../trace/source.ts'
import { MAX_ALIASED_SIZE, MAX_NESTING, TOO_DEEP } from './limits.ts'
import { readPlain } from './scalars.ts'
import { YamlSource, type Syntax } from './source-node.ts'
import { isAlias, isMap, isMergeKey, isScalar, isSeq } from './tree.ts'
import type { AliasNode, MapNode, Pair, ParsedDocument, ParseError, ScalarNode, YamlNode } from './tree.ts'

export interface YamlDocument {
  readonly value: Value
  readonly source: SourceNode
}

export interface YamlStream {
  /** Blank and broken documents are left out. */
  readonly documents: readonly YamlDocument[]
  readonly diagnostics: readonly Diagnostic[]
  /** What the parser said of each document that it refused. */
  readonly parseErrors: readonly ParseError[]
}

/** The values that Kubernetes would take from the syntax trees of a text. */
export function readTrees(file: string, text: string, trees: readonly ParsedDocument[]): YamlStream {
  const reader = new Reader(file, text)
  const documents: YamlDocument[] = []
  const parseErrors: ParseError[] = []
  for (const { contents, error } of trees) {
    if (error?.code === 'RESOURCE_EXHAUSTION') {
      reader.report('limit', 'error', error.message, [error.start, error.end])
      continue
    }
    if (error !== undefined) {
      parseErrors.push(error)
      reader.report('yaml-syntax', 'error', error.message, [error.start, error.end])
      continue
    }
    const value = reader.document(contents)
    if (value !== null) documents.push({ value, source: new YamlSource(reader, contents) })
  }
  return { documents, diagnostics: reader.diagnostics, parseErrors }
}

/** Ends the reading of one document. */
class Refusal extends Error {
  readonly code: FindingCode
  readonly node: YamlNode

  constructor(code: FindingCode, node: YamlNode, message: string) {
    super(message)
    this.code = code
    this.node = node
  }
}

interface Anchored {
  readonly node: YamlNode
  readonly value: Value
  readonly size: number
  readonly height: number
}

class Reader implements Syntax {
  readonly file: string
  readonly text: string
  readonly targets = new Map<AliasNode, YamlNode>()
  readonly diagnostics: Diagnostic[] = []
  private readonly anchors = new Map<string, Anchored>()
  private readonly fieldTables = new Map<YamlNode, Map<string, Pair>>()
  private size = 0
  private deepest = 0
  private aliased = 0
  private isJson: boolean | undefined

  constructor(file: string, text: string) {
    this.file = file
    this.text = text
  }

  report(code: FindingCode, severity: Severity, message: string, [start, end]: YamlNode['range']): void {
    this.diagnostics.push({ code, severity, message, source: { file: this.file, start, end } })
  }

  document(node: YamlNode | null): Value {
    this.anchors.clear()
    try {
      return this.value(node, 0)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.report(error.code, 'error', error.message, error.node.range)
      return null
    }
  }

  fields(map: YamlNode): ReadonlyMap<string, Pair> {
    let table = this.fieldTables.get(map)
    if (table !== undefined) return table
    table = new Map()
    for (const pair of isMap(map) ? map.items : []) {
      if (!isMergeKey(pair.key)) table.set(this.key(pair.key), pair)
      else
        for (const merged of this.mergedMaps(pair.value)) for (const entry of this.fields(merged)) table.set(...entry)
    }
    this.fieldTables.set(map, table)
    return table
  }

  private target(node: YamlNode | null): YamlNode | null {
    return isAlias(node) ? (this.targets.get(node) ?? null) : node
  }

  /** The maps that a `<<` names, the strongest last. */
  private mergedMaps(node: YamlNode | null): YamlNode[] {
    const items = isSeq(node) ? node.items : [node]
    return items.flatMap((item) => this.target(item) ?? []).toReversed()
  }

  private value(node: YamlNode | null, depth: number): Value {
    if (node === null) return null
    if (isAlias(node)) return this.alias(node, depth)
    if (depth > MAX_NESTING) throw tooDeep(node)
    const { size, deepest } = this
    this.size += ownSize(isScalar(node) ? node.source : null)
    this.deepest = depth
    let value: Value
    if (isScalar(node)) value = this.scalar(node)
    else value = isMap(node) ? this.map(node, depth) : node.items.map((item) => this.value(item, depth + 1))
    if (node.anchor)
      this.anchors.set(node.anchor, { node, value, size: this.size - size, height: this.deepest - depth })
    this.deepest = Math.max(this.deepest, deepest)
    return value
  }

  private alias(node: AliasNode, depth: number): Value {
    const anchored = this.anchors.get(node.source)
    if (anchored === undefined) {
      const message = `*${node.source} is an alias, but no anchor &${node.source} ends before it. Quote it if it is text.`
      throw new Refusal('yaml-syntax', node, message)
    }
    this.targets.set(node, anchored.node)
    this.size += anchored.size
    this.aliased += anchored.size
    this.deepest = Math.max(this.deepest, depth + anchored.height)
    if (this.deepest > MAX_NESTING) throw tooDeep(node)
    if (this.aliased > MAX_ALIASED_SIZE) {
      throw new Refusal(
        'limit',
        node,
        `Aliases in this file repeat more than ${MAX_ALIASED_SIZE} characters, the limit.`,
      )
    }
    return anchored.value
  }

  private scalar(node: ScalarNode): Value {
    const text = node.source
    if (node.type === 'QUOTE_DOUBLE' && text.includes('/')) {
      const escapes = this.text.slice(node.range[0], node.range[1]).match(/\\./g)
      if (escapes?.includes('\\/') && !(this.isJson ??= /^\s*[[{]/.test(this.text))) {
        throw new Refusal('yaml-syntax', node, 'Kubernetes does not know the escape \\/ in YAML. Write / alone.')
      }
    }
    const tag = node.tag?.replace('tag:yaml.org,2002:', '')
    if (tag === 'binary') return decodeBinary(node, text)
    const resolved = tag === undefined ? node.type === 'PLAIN' : ['int', 'float', 'bool', 'null'].includes(tag)
    const value = resolved ? readPlain(text) : text
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new Refusal('yaml-syntax', node, `${text} is a number that JSON cannot hold. Quote it if it is text.`)
    }
    return value
  }

  private key(node: YamlNode): string {
    const target = this.target(node)
    if (!isScalar(target)) {
      if (this.text.startsWith('{{', node.range[0] - 1) || this.text.startsWith('{{', node.range[0])) {
        const message = 'YAML reads an unquoted {{ … }} as a map inside a map. Quote it, or move it into a template.'
        throw new Refusal('yaml-unquoted-template', node, message)
      }
      throw new Refusal('yaml-syntax', node, 'A key must be text, not a map or a list.')
    }
    const key = this.scalar(target)
    if (key === null) throw new Refusal('yaml-syntax', node, 'A key cannot be null or empty. Quote it if it is text.')
    return typeof key === 'object' ? '' : String(key)
  }

  private map(node: MapNode, depth: number): Value {
    const draft: DraftMap = {}
    let written: Set<string> | undefined
    for (const pair of node.items) {
      if (isAlias(pair.key) || pair.key.anchor) this.value(pair.key, depth + 1)
      if (isMergeKey(pair.key)) {
        written ??= new Set(Object.keys(draft))
        const value = this.value(pair.value, depth + 1)
        for (const merged of Array.isArray(value) ? (value as Value[]).toReversed() : [value]) {
          if (!isValueMap(merged)) throw new Refusal('yaml-syntax', pair.key, '<< takes a map or a list of maps.')
          for (const [key, item] of Object.entries(merged)) put(draft, key, item)
        }
        continue
      }
      const key = this.key(pair.key)
      if (written?.has(key) ?? Object.hasOwn(draft, key)) {
        const message = `The key ${key} is written twice in this map. This value wins, and the earlier one is lost.`
        this.report('yaml-duplicate-key', 'warning', message, pair.key.range)
      }
      written?.add(key)
      this.size += key.length
      put(draft, key, this.value(pair.value, depth + 1))
    }
    return draft
  }
}

function tooDeep(node: YamlNode): Refusal {
  return new Refusal('limit', node, TOO_DEEP)
}

function decodeBinary(node: ScalarNode, text: string): string {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)))
  } catch {
    throw new Refusal('yaml-syntax', node, 'A !!binary value must be base64.')
  }
}

import { decodeBase64 } from '../../../../go/base64.ts'
import { formatValue, sprintf } from '../../../../go/fmt/index.ts'
import { checkDepth } from '../../../../go/limit.ts'
import { quote } from '../../../../go/quote.ts'
import type { Budget } from '../../../../go/template/budget.ts'
import { fail, recovering } from '../../../../go/template/function.ts'
import { AnyKeyMap, deepCopy, entriesOf, itemsOf, orderedKeys, underlying } from '../../../../go/template/values.ts'
import type { Operand } from '../../../../go/typed.ts'
import {
  isAlias,
  isMap,
  isMergeKey,
  isScalar,
  type MapNode,
  type ScalarNode,
  type YamlNode,
} from '../../../../kube/yaml/tree.ts'
import { LineIndex } from '../../../../trace/lines.ts'
import { firstDocument } from '../first-document.ts'
import { resolveScalar } from './yaml-scalars.ts'

/** The first document of a text, as Go's yaml.v3 decodes it. A syntax error is in our parser's words. */
export function fromYaml(text: string, budget: Budget): Operand {
  const lines = new LineIndex(text)
  const { contents, error } = firstDocument(text)
  if (error) fail(`yaml: line ${lines.lineAt(error.start)}: ${error.message}`)
  return new Decoder(lines, budget).document(contents)
}

class Decoder {
  private readonly anchors = new Map<string, Operand>()
  private readonly repeats: string[] = []

  constructor(
    private readonly lines: LineIndex,
    private readonly budget: Budget,
  ) {}

  document(root: YamlNode | null): Operand {
    const value = this.value(root, 0)
    return this.repeats.length === 0 ? value : fail(['yaml: unmarshal errors:', ...this.repeats].join('\n  '))
  }

  private value(node: YamlNode | null, depth: number): Operand {
    if (node === null) return null
    checkDepth(depth)
    if (isAlias(node)) {
      const target = this.anchors.get(node.source)
      if (target === undefined) fail(`yaml: unknown anchor '${node.source}' referenced`)
      this.budget.walk(target, depth)
      return deepCopy(target)
    }
    let value: Operand
    if (isScalar(node)) value = scalar(node)
    else value = isMap(node) ? this.map(node, depth) : node.items.map((item) => this.value(item, depth + 1))
    if (node.anchor) this.anchors.set(node.anchor, value)
    return value
  }

  private map({ items }: MapNode, depth: number): Operand {
    const entries: [Operand, Operand][] = []
    const inherited: [Operand, Operand][] = []
    const firstLines = new Map<string, number>()
    for (const pair of items) {
      const [key, value] = [this.value(pair.key, depth + 1), this.value(pair.value, depth + 1)]
      if (itemsOf(key) ?? entriesOf(key)) fail(sprintf('yaml: invalid map key: %#v', [key]))
      const written = isScalar(pair.key) ? pair.key.source : formatValue(key)
      const [line, first] = [this.lines.lineAt(pair.key.range[0]), firstLines.get(written)]
      if (first === undefined) firstLines.set(written, line)
      else this.repeats.push(`line ${line}: mapping key ${quote(written)} already defined at line ${first}`)
      if (!isMergeKey(pair.key)) entries.push([key, value])
      else for (const source of (itemsOf(value) ?? [value]).toReversed()) inherited.push(...mergedEntries(source))
    }
    const all = [...inherited, ...entries]
    if (entries.some(([key]) => typeof key !== 'string')) return new AnyKeyMap(all)
    return Object.fromEntries(all.map(([key, value]) => [formatValue(key), value]))
  }
}

function mergedEntries(source: Operand): [Operand, Operand][] {
  const entries = entriesOf(source) ?? fail('yaml: map merge requires map or sequence of maps as the value')
  return orderedKeys(source).map(([name, key]) => [key, entries[name]!])
}

function scalar({ source, type, tag }: ScalarNode): Operand {
  const named = tag?.replace('tag:yaml.org,2002:', '')
  if (named === 'binary') {
    return recovering(
      () => decodeBase64(source),
      () => fail('yaml: !!binary value contains invalid base64 data'),
    )
  }
  const resolves =
    named === undefined ? type === 'PLAIN' : ['null', 'bool', 'int', 'float', 'timestamp'].includes(named)
  const value = resolves ? resolveScalar(source) : source
  return named === 'float' && typeof underlying(value) === 'bigint' ? Number(underlying(value)) : value
}

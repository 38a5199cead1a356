import type { Path } from '../path.ts'
import type { Expression } from './syntax.ts'

/** The paths that an expression spells out, each from its variable: `a.b['c'][0]` is a, b, c, 0. */
export function pathsIn(node: Expression): Path[] {
  const path = pathOf(node)
  return path === undefined ? partsOf(node).flatMap(pathsIn) : [path]
}

function pathOf(node: Expression): Path | undefined {
  if (node.kind === 'name') return [node.name]
  if (!('from' in node)) return undefined
  const key = 'field' in node ? node.field : node.key.kind === 'literal' ? node.key.value : undefined
  if (typeof key !== 'string' && typeof key !== 'bigint') return undefined
  const from = pathOf(node.from)
  return from && [...from, typeof key === 'string' ? key : Number(key)]
}

function partsOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'name':
      return []
    case 'select':
    case 'has':
      return [node.from]
    case 'index':
      return [node.from, node.key]
    case 'call':
      return node.operands
    case 'list':
      return node.items.map(({ value }) => value)
    case 'map':
      return node.entries.flatMap(({ key, value }) => [key, value])
    case 'macro':
      return [node.range, node.body, ...(node.filter ? [node.filter] : [])]
  }
}

/** Go source as tokens nested by their brackets. That is all the grammar that reading literals needs. */
export type Node = Word | Text | Bracket

/** A name, number or operator. A line break that ends a statement is the word `;`. */
interface Word {
  readonly word: string
}

interface Text {
  readonly text: string
}

interface Bracket {
  readonly open: string
  readonly nodes: readonly Node[]
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|\d[\w.]*|\w+|:=|[=!<>+]=|&&|\|\||\.\.\.|\+\+|--|\S|\n/g
const ENDS_STATEMENT = /^(\w|'|\+\+|--)/

export function parseGo(source: string): Node[] {
  const stack: Node[][] = [[]]
  for (const [token] of source.matchAll(TOKEN)) {
    const nodes = stack.at(-1)!
    if (token.startsWith('//') || token.startsWith('/*')) continue
    if (token === '\n') {
      const last = nodes.at(-1)
      if (last !== undefined && (!('word' in last) || ENDS_STATEMENT.test(last.word))) nodes.push({ word: ';' })
    } else if (token === '(' || token === '[' || token === '{') {
      const inner: Node[] = []
      nodes.push({ open: token, nodes: inner })
      stack.push(inner)
    } else if (token === ')' || token === ']' || token === '}') stack.pop()
    else if (token.startsWith('"')) nodes.push({ text: unescaped(token.slice(1, -1)) })
    else if (token.startsWith('`')) nodes.push({ text: token.slice(1, -1) })
    else nodes.push({ word: token })
  }
  return stack[0]!
}

function unescaped(body: string): string {
  return body.replace(/\\(u[\da-f]{4}|x[\da-f]{2}|.)/gi, (_, code: string) => {
    if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16))
    return { n: '\n', t: '\t', r: '\r' }[code] ?? code
  })
}

export function wordOf(node: Node | undefined): string | undefined {
  return node !== undefined && 'word' in node ? node.word : undefined
}

export function textOf(node: Node | undefined): string | undefined {
  return node !== undefined && 'text' in node ? node.text : undefined
}

/** The nodes within, if `node` is this kind of bracket. */
export function inside(node: Node | undefined, open: '(' | '[' | '{'): readonly Node[] | undefined {
  return node !== undefined && 'open' in node && node.open === open ? node.nodes : undefined
}

/** The runs of nodes between separators, without the empty ones. */
export function splitOn(nodes: readonly Node[], separator: string): Node[][] {
  const parts: Node[][] = [[]]
  for (const node of nodes) {
    if (wordOf(node) === separator) parts.push([])
    else parts.at(-1)!.push(node)
  }
  return parts.filter((part) => part.length > 0)
}

/** The `key: value` elements of a composite literal. An element with no key has an empty one. */
export function elementsOf(nodes: readonly Node[]): { key: Node[]; value: Node[] }[] {
  return splitOn(nodes, ',').map((element) => {
    const colon = element.findIndex((node) => wordOf(node) === ':')
    return { key: element.slice(0, Math.max(colon, 0)), value: element.slice(colon + 1) }
  })
}

/** The source again, with no spaces or comments. */
export function spelled(nodes: readonly Node[]): string {
  const spell = (node: Node): string => {
    if ('word' in node) return node.word
    if ('text' in node) return JSON.stringify(node.text)
    return node.open + spelled(node.nodes) + { '(': ')', '[': ']', '{': '}' }[node.open]
  }
  return nodes.map(spell).join('')
}

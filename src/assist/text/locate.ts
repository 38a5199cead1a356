import { outline, type OutlineLine } from '../../kube/yaml/outline.ts'
import { MARK, unquote, type Cursor } from './cursor.ts'
import { sketchFlow } from './flow.ts'
import { Sketch, type Collection, type Slot } from './sketch.ts'

const SEPARATOR = /^(?:---(?:\s|$)|\.\.\.$|```|~~~)/
const SCALAR = /^(?:"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?|.*?(?=[ \t]#|$))/s

interface Block extends Collection {
  readonly column: number
}

/** Reads one document by its indentation. A line that fits nowhere is passed over, and costs no other line. */
class BlockReader {
  readonly sketch = new Sketch()
  readonly #open: Block[] = []
  #waiting: Slot | undefined

  /** `below` is the text between this line and the next that holds structure. */
  line(text: string, { start, content, key, value, end, closed }: OutlineLine, below: string): void {
    const dashes = /^(?:-(?:[ \t]+|$))*/.exec(text.slice(content, end))![0]
    for (const { index } of dashes.matchAll(/-/g)) {
      const list = this.enter(content - start + index, true)
      if (list === undefined || !Array.isArray(list.entries)) return
      this.#waiting = this.sketch.item(list, list.entries, list.column)
    }
    const rest = text.slice(value, closed ?? end)
    const written = SCALAR.exec(rest)![0].trimEnd()
    const isWord = key === undefined && written.includes(MARK) && !/^[[{|>]/.test(rest) && written[0] !== '#'
    if (key !== undefined || isWord) {
      const map = this.enter(content - start + dashes.length, false)
      if (map === undefined) return
      if (key === undefined) return this.sketch.word(map, written, map.column)
      this.#waiting = this.sketch.key(map, key, map.column)
    }
    const slot = this.#waiting
    if (slot === undefined || /^(?:#|$)/.test(rest)) return
    this.#waiting = undefined
    if (/^[|>]/.test(rest)) this.sketch.scalar(slot, { text: below, style: 'block' })
    else if (/^[[{]/.test(rest)) sketchFlow(this.sketch, slot, rest)
    else this.sketch.scalar(slot, unquote(written))
  }

  /** The list or map whose entries stand at a column. */
  private enter(column: number, isList: boolean): Block | undefined {
    const slot = this.#waiting
    this.#waiting = undefined
    if (this.#open.length === 0 && !isList) this.#open.push({ path: [], entries: this.sketch.root, column })
    // A list may stand at the column of its key.
    const mayAlign = isList && typeof slot?.path.at(-1) === 'string'
    if (slot !== undefined && column + Number(mayAlign) > slot.column!) {
      const collection = this.sketch.open(slot, isList ? [] : {})
      if (collection !== undefined) this.#open.push({ ...collection, column })
      return collection && this.#open.at(-1)
    }
    const depth = this.#open.findLastIndex((open) => open.column === column && Array.isArray(open.entries) === isList)
    if (depth < 0) return undefined
    this.#open.length = depth + 1
    return this.#open[depth]
  }
}

/** Where a cursor between two texts is, in YAML that need not parse. Undefined in a comment or between tokens. */
export function locate(before: string, after: string): Cursor | undefined {
  const text = before.replaceAll(MARK, ' ') + MARK + after.replaceAll(MARK, ' ')
  const lines = [...outline(text)]
  const separates = ({ content, end }: OutlineLine): boolean => SEPARATOR.test(text.slice(content, end))
  const first = lines.findLastIndex((line) => line.start <= before.length && separates(line)) + 1
  const reader = new BlockReader()
  for (let index = first; index < lines.length && !separates(lines[index]!); index++) {
    reader.line(text, lines[index]!, text.slice(lines[index]!.end, lines[index + 1]?.start))
  }
  const { token, root } = reader.sketch
  return token && { ...token, document: root, indent: before.length - before.lastIndexOf('\n') - 1 }
}

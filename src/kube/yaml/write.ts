import type { Path } from '../../go/path.ts'
import { isList, isMap, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import { compareKeys } from './key-order.ts'
import { inStyle, styleOf, writeScalar } from './write-scalar.ts'

export interface YamlLine {
  /** With its indentation, and without a line break. */
  readonly text: string
  /** The innermost field that starts or goes on here: `ports[0].name` for the line `- name: web`. */
  readonly path: Path
}

export interface WriteOptions {
  /** Keeps keys in the order given and long strings on one line, for text that a person will go on editing. */
  readonly asGiven?: boolean
}

const FOLD_AFTER_COLUMN = 80
const LONGEST_SIMPLE_KEY = 128

/** A value as kubectl and the crossplane command print it. The text ends in a line break. */
export function writeYaml(value: Value, options?: WriteOptions): string {
  return writeYamlLines(value, options)
    .map(({ text }) => `${text}\n`)
    .join('')
}

/** The lines of `writeYaml`, each with the field that it shows. */
export function writeYamlLines(value: Value, { asGiven = false }: WriteOptions = {}): YamlLine[] {
  const lines: YamlLine[] = []

  /** `lead` is what stands before the value on its first line. Its later lines are indented by `indent`. */
  function write(item: Value, lead: string, indent: string, path: Path): void {
    if (isList(item) && item.length > 0) writeList(item, lead, indent, path)
    else if (isMap(item) && isBlock(item)) writeMap(item, lead, indent, path)
    else for (const text of leafLines(item, lead, indent || '  ', !asGiven)) lines.push({ text, path })
  }

  function writeList(list: ValueList, lead: string, indent: string, path: Path): void {
    list.forEach((item, index) => write(item, `${index === 0 ? lead : indent}- `, `${indent}  `, [...path, index]))
  }

  function writeMap(map: ValueMap, lead: string, indent: string, parent: Path): void {
    const inner = `${indent}  `
    const keys = asGiven ? Object.keys(map) : Object.keys(map).sort(compareKeys)
    keys.forEach((key, index) => {
      const [item, path, start] = [map[key]!, [...parent, key], index === 0 ? lead : indent]
      if (key.length > LONGEST_SIMPLE_KEY || key.includes('\n')) {
        write(key, `${start}? `, inner, path)
        write(item, `${indent}: `, inner, path)
      } else if (isBlock(item)) {
        lines.push({ text: `${start}${writeScalar(key)}:`, path })
        const below = isList(item) ? indent : inner
        write(item, below, below, path)
      } else write(item, `${start}${writeScalar(key)}: `, inner, path)
    })
  }

  write(value, '', '', [])
  return lines
}

/** Whether a value is a map or list with something in it, and so takes lines of its own. */
export function isBlock(value: Value): boolean {
  return isList(value) ? value.length > 0 : isMap(value) && Object.keys(value).length > 0
}

function leafLines(value: Value, lead: string, indent: string, folded: boolean): string[] {
  if (isList(value)) return [`${lead}[]`]
  if (isMap(value)) return [`${lead}{}`]
  if (typeof value !== 'string') return [lead + writeScalar(value)]
  const style = styleOf(value)
  if (style === 'literal') return literalLines(value, lead, indent)
  const text = inStyle(value, style)
  if (!folded || lead.length + text.length <= FOLD_AFTER_COLUMN) return [lead + text]
  return foldedLines(text, lead, indent, style === 'plain' ? 0 : 1, style === 'double')
}

function literalLines(text: string, lead: string, indent: string): string[] {
  const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : ''
  const body = text.replace(/\n$/, '').split('\n')
  return [`${lead}|${/^[ \n]/.test(text) ? 2 : ''}${chomping}`, ...body.map((line) => line && indent + line)]
}

/** Breaks at the first space past the limit. Only double quotes can break a run of spaces, by escaping the next. */
function foldedLines(text: string, lead: string, indent: string, quoteWidth: number, escapes: boolean): string[] {
  const lines: string[] = []
  let [start, from] = [lead, 0]
  for (const { index, 0: spaces } of text.matchAll(/ +/g)) {
    const inside = index > quoteWidth && index < text.length - quoteWidth - 1
    if (!inside || start.length + index - from <= FOLD_AFTER_COLUMN || (spaces.length > 1 && !escapes)) continue
    lines.push(start + text.slice(from, index))
    start = spaces.length > 1 ? `${indent}\\` : indent
    from = index + 1
  }
  return [...lines, start + text.slice(from)]
}

/** A value on one line, in flow style. With `json`, every string is in double quotes. */
export function writeFlow(value: Value, json = false): string {
  if (isList(value)) return `[${value.map((item) => writeFlow(item, json)).join(', ')}]`
  if (isMap(value)) {
    const fields = Object.entries(value).map(([key, item]) => `${writeFlow(key, json)}: ${writeFlow(item, json)}`)
    return `{${fields.join(', ')}}`
  }
  if (typeof value !== 'string') return writeScalar(value)
  if (json) return JSON.stringify(value)
  const style = styleOf(value)
  return inStyle(value, style === 'plain' && /[,:?[\]{}]/.test(value) ? 'single' : style)
}

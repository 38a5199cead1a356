/** A line that holds structure, as opposed to a comment or the inside of a longer value. All are offsets. */
export interface OutlineLine {
  readonly start: number
  /** After the indentation. */
  readonly content: number
  readonly key: string | undefined
  /** Where the value starts, after any dashes, key, anchor and tag. */
  readonly value: number
  /** The end of the line, without its line break. */
  readonly end: number
  /** For a quoted or bracketed value that is closed on a later line, the offset after it. */
  readonly closed: number | undefined
}

const LINE =
  /([ \t]*)((?:-(?:[ \t]+|(?=\r?\n|$)))*)(?:("[^"\n]*"|'[^'\n]*'|[^\s"'[{#][^\n#]*?):(?:[ \t]+|(?=\r?\n|$)))?(?:[&!]\S*[ \t]*)*([^\r\n]*)[^\n]*\n?/y
const FLOW_TOKEN =
  /"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?|#.*|[[\]{}]|[^\s,:[\]{}](?:[^\n,:#[\]{}]|:(?=[^\s"'[{])|(?<=\S)#)*/g
const QUOTE_END = { '"': /\\.|"/gs, "'": /''|'/g }

/** A rough reading of YAML's block structure, for text that the parser has refused. It takes linear time. */
export function* outline(text: string): Generator<OutlineLine> {
  let ownerColumn = -1
  let inValue = false
  let mayClose = true
  for (let start = text.startsWith('\ufeff') ? 1 : 0, next = start; start < text.length; start = next) {
    LINE.lastIndex = start
    const [whole, indent = '', dashes = '', key, rest = ''] = LINE.exec(text)!
    next = start + whole.length
    const bare = dashes === '' && key === undefined
    if ((bare && /^(?:#|$)/.test(rest)) || (inValue && indent.length > ownerColumn)) continue
    const end = start + whole.search(/[\r\n]|$/)
    const value = end - rest.length
    if (!bare) ownerColumn = indent.length + (key === undefined ? dashes.lastIndexOf('-') : dashes.length)
    // A plain value may go on below as well, but a line there that looks like a field is more likely a slip.
    inValue = /^[|>][-+\d]*\s*(?:#|$)/.test(rest)
    const close: number | undefined = mayClose && /^["'[{]/.test(rest) ? closeOf(text, value) : end
    const closed: number | undefined = close !== undefined && close > end && endsLine(text, close) ? close : undefined
    // One search may run far in vain. More would take quadratic time.
    mayClose &&= close !== undefined && (close <= end || closed !== undefined)
    if (closed !== undefined) next = text.indexOf('\n', closed) + 1 || text.length
    yield { start, content: start + indent.length, key, value, end, closed }
  }
}

function endsLine(text: string, offset: number): boolean {
  const rest = /[ \t]*(?:#|\r?\n|$)/y
  rest.lastIndex = offset
  return rest.test(text)
}

function closeOf(text: string, start: number): number | undefined {
  const opener = text[start]
  if (opener === '"' || opener === "'") {
    const marks = QUOTE_END[opener]
    marks.lastIndex = start + 1
    for (let mark; (mark = marks.exec(text));) if (mark[0] === opener) return marks.lastIndex
    return undefined
  }
  FLOW_TOKEN.lastIndex = start
  for (let depth = 0, token; (token = FLOW_TOKEN.exec(text));) {
    if (token[0] === '[' || token[0] === '{') depth++
    else if ((token[0] === ']' || token[0] === '}') && --depth === 0) return FLOW_TOKEN.lastIndex
  }
  return undefined
}

import type { Path } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'

/** The key or value that the cursor is in. */
export interface Token {
  /** A `word` stands where a key could, and has no colon yet. In a list it may also become the item itself. */
  readonly role: 'key' | 'word' | 'value'
  /** Of a value, or of the map that a key or word is in. */
  readonly path: Path
  /** Its text on each side of the cursor, as written, without the quotes. */
  readonly before: string
  readonly after: string
  readonly style: 'plain' | 'quoted' | 'block'
  /** The column of the key. Undefined inside `{}` or `[]`. */
  readonly column: number | undefined
}

export interface Cursor extends Token {
  /** As much of the cursor's document as could be read. */
  readonly document: ValueMap
  /** The cursor's own column. */
  readonly indent: number
}

/** Stands for the cursor in the text, so that a key or value that is still empty has a token. */
export const MARK = '\uffff'

export function unquote(written: string): Pick<Token, 'style'> & { readonly text: string } {
  const quote = written[0]
  if (quote !== '"' && quote !== "'") return { text: written, style: 'plain' }
  return { text: written.slice(1, written.length > 1 && written.endsWith(quote) ? -1 : undefined), style: 'quoted' }
}

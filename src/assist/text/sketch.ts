import type { Path } from '../../go/path.ts'
import { put, type DraftMap, type Value } from '../../go/value.ts'
import { MAX_NESTING } from '../../kube/yaml/limits.ts'
import { readPlain } from '../../kube/yaml/scalars.ts'
import { MARK, unquote, type Token } from './cursor.ts'

/** A place that waits for its value. */
export interface Slot {
  readonly path: Path
  readonly column: number | undefined
  readonly fill: (value: Value) => void
}

/** A map or list that is still being read. */
export interface Collection {
  readonly path: Path
  readonly entries: DraftMap | Value[]
}

/** One document's value as it is pieced together, and the token that holds the cursor's mark. */
export class Sketch {
  readonly root: DraftMap = {}
  token: Token | undefined

  /** Undefined past the limit of nesting. */
  open(slot: Slot, entries: Collection['entries']): Collection | undefined {
    slot.fill(entries)
    return slot.path.length < MAX_NESTING ? { path: slot.path, entries } : undefined
  }

  item({ path }: Collection, items: Value[], column: number | undefined): Slot {
    const index = items.push(null) - 1
    return { path: [...path, index], column, fill: (value) => void (items[index] = value) }
  }

  key({ path, entries }: Collection, written: string, column: number | undefined): Slot {
    const key = this.read('key', path, unquote(written), column)
    const fill = (value: Value): void => put(entries as DraftMap, key, value)
    fill(null)
    return { path: [...path, key], column, fill }
  }

  word({ path }: Collection, written: string, column: number | undefined): void {
    this.read('word', path, unquote(written), column)
  }

  scalar(slot: Slot, scalar: Pick<Token, 'style'> & { readonly text: string }): void {
    const text = this.read('value', slot.path, scalar, slot.column)
    slot.fill(scalar.style === 'plain' ? readPlain(text) : text)
  }

  private read(
    role: Token['role'],
    path: Path,
    { text, style }: Pick<Token, 'style'> & { readonly text: string },
    column: number | undefined,
  ): string {
    const at = text.indexOf(MARK)
    if (at < 0) return text
    this.token = { role, path, before: text.slice(0, at), after: text.slice(at + 1), style, column }
    return text.replace(MARK, '')
  }
}

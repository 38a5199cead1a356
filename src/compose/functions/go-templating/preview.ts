import { formatValue } from '../../../go/fmt/index.ts'
import { entriesOf, itemsOf, underlying } from '../../../go/template/values.ts'
import { Typed, type Operand } from '../../../go/typed.ts'
import type { Value } from '../../../go/value.ts'
import { showValue } from '../../../trace/wording.ts'

/** More than one short line can show. */
const MOST_VALUES = 30

/** A template's value on one short line. It may be huge or hold itself, so only its start is looked at. */
export function preview(root: Operand): string {
  let room = MOST_VALUES
  function start(value: Operand): Value {
    if (room-- <= 0) return '…'
    if (value instanceof Typed && value.text) return value.text()
    const [items, entries, inner] = [itemsOf(value), entriesOf(value), underlying(value)]
    if (items) return items.slice(0, room + 1).map(start)
    if (entries === undefined) return typeof inner === 'object' ? formatValue(value) : inner
    const kept: [string, Value][] = []
    for (const key in entries) if (kept.push([key, start(entries[key]!)]) > MOST_VALUES || room < 0) break
    return Object.fromEntries(kept)
  }
  return root === null ? '<no value>' : showValue(start(root))
}

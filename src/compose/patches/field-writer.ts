import { valueAt, type Path } from '../../go/path.ts'
import type { Value, ValueMap } from '../../go/value.ts'
import { setField } from '../../kube/fieldpath.ts'

interface LastWrite {
  readonly key: string | number
  readonly value: Value
  /** The map or list that holds the field. */
  readonly before: Value | undefined
  readonly after: Value
}

/**
 * `setField` for one patch. Most rounds have it put the same value into the same map, and those share one copy of that
 * map. The next patch then meets the same map as well, so a long run of them is copied once and not in every round.
 */
export class FieldWriter {
  #last: LastWrite | undefined

  set(document: ValueMap, path: Path, value: Value): ValueMap {
    if (path.length < 2) return setField(document, path, value)
    const [holder, key, last] = [path.slice(0, -1), path.at(-1)!, this.#last]
    const before = valueAt(document, holder)
    if (last?.key === key && last.value === value && last.before === before)
      return setField(document, holder, last.after)
    const written = setField(document, path, value)
    this.#last = { key, value, before, after: valueAt(written, holder)! }
    return written
  }
}

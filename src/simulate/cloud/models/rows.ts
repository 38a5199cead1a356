import { stringAt } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { Sharing } from '../model.ts'

type Row = (target: string, child: string, by: string, share: Sharing['share'], more?: Partial<Sharing>) => Sharing

/** `target` is the parent's type and attribute, with a dot between them. */
function rowOf(form: Sharing['form']): Row {
  return (target, child, by, share, more) => {
    const [parent = '', attribute = ''] = target.split('.')
    return { parent, attribute, child, by, share, form, ...more }
  }
}

/** Each child adds items to a collection of its parent's. */
export const itemsOf = rowOf('items')

/** A child is the whole value of an attribute of its parent's. */
export const wholeOf = rowOf('whole')

/** Each child, with its `key` and `value`, is one of its parent's tags. */
export function tagOf(parent: string, child: string, by: string, more?: Partial<Sharing>): Sharing {
  const share = (tag: ValueMap): ValueMap => ({ [stringAt(tag, 'key') ?? '']: tag.value ?? '' })
  return rowOf('entries')(`${parent}.tags`, child, by, share, more)
}

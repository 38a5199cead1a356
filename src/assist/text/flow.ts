import { unquote } from './cursor.ts'
import type { Collection, Sketch, Slot } from './sketch.ts'

const TOKEN = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\n]|'')*'?|#.*|[[\]{},:]|[^\s,:[\]{}](?:[^\n,:[\]{}]|:(?![\s,[\]{}]|$))*/g

/** Reads a `{…}` or `[…]` value, which need not be closed. */
export function sketchFlow(sketch: Sketch, outer: Slot, text: string): void {
  const tokens = Array.from(text.matchAll(TOKEN), ([token]) => token.trimEnd()).filter((token) => token[0] !== '#')
  const open: Collection[] = []
  let waiting: Slot | undefined = outer
  for (const [index, token] of tokens.entries()) {
    const top = open.at(-1)
    if (token === ':') continue
    if (',]}'.includes(token)) {
      if (token !== ',') open.pop()
      waiting = undefined
      continue
    }
    const slot: Slot | undefined =
      waiting ?? (top && Array.isArray(top.entries) ? sketch.item(top, top.entries, undefined) : undefined)
    waiting = undefined
    if (token === '{' || token === '[') {
      const collection = slot && sketch.open(slot, token === '{' ? {} : [])
      if (collection === undefined) return
      open.push(collection)
    } else if (slot !== undefined) sketch.scalar(slot, unquote(token))
    else if (top === undefined) return
    else if (tokens[index + 1] === ':') waiting = sketch.key(top, token, undefined)
    else sketch.word(top, token, undefined)
  }
}

import { startsWith, valueAt, type Path } from '../go/path.ts'
import { jsonEqual } from '../go/value.ts'
import { isSamePlace, type Place } from '../trace/place.ts'
import type { SourceRange } from '../trace/source.ts'
import type { Read, Step, Write } from '../trace/step.ts'
import type { Moment, Timeline } from './timeline.ts'

/** The write that gave a field the value that it has at a moment. */
export function writerOf(timeline: Timeline, place: Place, path: Path, moment?: Moment): Write | undefined {
  return timeline.history(place).findLast((write) => {
    if (write.index >= (moment ?? timeline.end)) return false
    if (write.paths?.some((aimed) => aimed.length === path.length && startsWith(path, aimed))) return true
    return !jsonEqual(valueAt(write.before, path), valueAt(write.after, path))
  })
}

/** The read of a whole other document, by the write's step or one above it, from which the write copied a field. */
function copiedFrom(write: Write, path: Path): Read | undefined {
  const value = valueAt(write.after, path)
  for (let step: Step | undefined = write.step; step !== undefined && step.kind !== 'reconcile'; step = step.parent) {
    const read = step.reads.find(
      (candidate) =>
        candidate.path.length === 0 &&
        !isSamePlace(candidate.place, write.place) &&
        jsonEqual(valueAt(candidate.document, path), value),
    )
    if (read !== undefined) return read
  }
  return undefined
}

/**
 * The user's text that put a field where it is: its line in a pasted object, a base or a template, or the patch that
 * wrote it. For a field that is absent or that a controller filled, that of the nearest parent that has some.
 */
export function sourceOf(timeline: Timeline, place: Place, path: Path, moment?: Moment): SourceRange | undefined {
  for (let length = path.length; length >= 0; length--) {
    const prefix = path.slice(0, length)
    // Many writes change a parent, and the first is the one that made it.
    const write =
      length === path.length
        ? writerOf(timeline, place, prefix, moment)
        : creatorOf(timeline, place, prefix, moment ?? timeline.end)
    if (write === undefined || valueAt(write.after, prefix) === undefined) continue
    const source = write.origin?.(prefix) ?? sourceOfWrite(timeline, write, prefix, path)
    if (source !== undefined) return source
  }
  return undefined
}

function sourceOfWrite(timeline: Timeline, write: Write, written: Path, asked: Path): SourceRange | undefined {
  if (write.step.kind === 'patch') return write.step.source
  const read = copiedFrom(write, written)
  return read && sourceOf(timeline, read.place, asked, write.index)
}

function creatorOf(timeline: Timeline, place: Place, path: Path, moment: Moment): Write | undefined {
  return timeline
    .history(place)
    .findLast(
      ({ index, before, after }) =>
        index < moment && valueAt(before, path) === undefined && valueAt(after, path) !== undefined,
    )
}

import { sha256 } from '@noble/hashes/sha2.js'
import { ENGINE_VERSION } from '../engine/version.ts'
import type { Run } from '../explain/rule.ts'
import { sortedKeys, toHex } from '../go/bytes.ts'
import { isList, isMap, type Value } from '../go/value.ts'
import { withoutBookkeeping } from '../kube/object.ts'
import { placeKey } from '../trace/place.ts'
import { stepsOfKind } from '../trace/step.ts'

/** What an engine made of a workspace, in brief. */
export interface Result {
  readonly engine: string
  /** Of each phase's verdict, objects and cloud. The wording of findings and the steps on the way are left out. */
  readonly digest: string
  /** Of the last phase. */
  readonly verdict: string
}

const DIGEST_LENGTH = 12

/** One spelling for equal values. Links hold digests of it, so it never changes. */
function canonical(value: Value): string {
  if (isList(value)) return `[${value.map(canonical).join()}]`
  if (!isMap(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value)
  const entries = sortedKeys(value).map((key) => `${JSON.stringify(key)}:${canonical(value[key]!)}`)
  return `{${entries.join()}}`
}

/** The result of a simulation. Undefined when it did not get to its end. */
export function resultOf({ trace, timeline }: Run): Result | undefined {
  const phases = stepsOfKind(trace, 'phase')
  const verdict = phases.at(-1)?.detail.verdict
  if (verdict === undefined) return undefined
  const hash = sha256.create()
  for (const phase of phases) {
    const world = timeline.worldAt(timeline.after(phase)).flatMap(({ place, after }) => {
      if (after === undefined || (place.store !== 'cluster' && place.store !== 'cloud')) return []
      return `${placeKey(place)} ${canonical(place.store === 'cluster' ? withoutBookkeeping(after) : after)}\n`
    })
    hash.update(new TextEncoder().encode(`${phase.detail.verdict}\n${world.sort().join('')}`))
  }
  return { engine: ENGINE_VERSION, digest: toHex(hash.digest()).slice(0, DIGEST_LENGTH), verdict }
}

/** What to tell the reader of a link whose sender saw another result. `here` is undefined when there is none. */
export function describeDifference(sent: Result, here: Result | undefined): string | undefined {
  if (sent.digest === here?.digest) return undefined
  const builds = sent.engine === ENGINE_VERSION ? 'another build of ' : ''
  const start = `This link was made with ${builds}Patchbay ${sent.engine}, and this one (${ENGINE_VERSION}) gives`
  if (here === undefined) return `${start} no result. The sender’s verdict was “${sent.verdict}”.`
  return sent.verdict === here.verdict
    ? `${start} another result: the verdict is the same, but some resources differ.`
    : `${start} another result: the verdict was “${sent.verdict}” and is now “${here.verdict}”.`
}

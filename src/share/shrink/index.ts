import type { Settings } from '../../engine/settings.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { sha256Hex } from '../../go/sha256.ts'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import type { File } from '../../workspace/workspace.ts'
import { lineCount } from '../lines.ts'
import { ShareError } from '../snapshot.ts'
import { removal, type Cut, type Region } from './cut.ts'
import { patchSetCuts } from './patch-sets.ts'
import { judgeFor, type Symptom } from './symptom.ts'
import { actionCuts, blockCuts, documentCuts, indentCuts, lineCuts, matchCuts } from './text-cuts.ts'
import { documentsIn, entryCuts, regionsOf, wholeFile } from './yaml-cuts.ts'

export interface Progress {
  /** The smallest workspace so far that shows the symptom. */
  readonly files: readonly File[]
  /** How many workspaces have been simulated. */
  readonly trials: number
  /** Whether it has an error or a kind of warning that the original lacked. */
  readonly hasNewTrouble: boolean
}

/** The cuts of one kind at a depth, none of which overlap. Undefined when there is no such depth. */
type Pass = (files: readonly File[], depth: number) => Cut[] | undefined

function once(cutsOf: (files: readonly File[]) => Cut[]): Pass {
  return (files, depth) => (depth === 0 ? cutsOf(files) : undefined)
}

function byDepth(cutsOf: (region: Region, depth: number) => Cut[] | undefined): Pass {
  return (files, depth) => {
    const cuts = regionsOf(files).map((region) => cutsOf(region, depth))
    return cuts.some(Boolean) ? cuts.flatMap((each) => each ?? []) : undefined
  }
}

/** The coarse ones come first, so that the many fine trials run on little text. */
const PASSES: readonly Pass[] = [
  once((files) => files.map(({ name, text }) => [removal(name, 0, text.length)])),
  once((files) => files.flatMap((file) => documentCuts(wholeFile(file), /^---/))),
  once((files) => files.flatMap((file) => matchCuts(file, /^[ \t]*(?:#.*)?\n|(?<=\S)[ \t]+#.*/gm))),
  entryCuts,
  once((files) => files.flatMap((file) => documentsIn(file) ?? []).flatMap(patchSetCuts)),
  byDepth((region, depth) => blockCuts(region, depth, 'nothing')),
  once((files) => regionsOf(files).flatMap((region) => documentCuts(region, /^\s*---/))),
  byDepth((region, depth) => blockCuts(region, depth, 'first')),
  byDepth((region, depth) => blockCuts(region, depth, 'last')),
  byDepth(indentCuts),
  once((files) => regionsOf(files).flatMap(actionCuts)),
  once((files) => regionsOf(files).flatMap(lineCuts)),
  once((files) => files.flatMap((file) => matchCuts(file, /^ *--- *\n/gm))),
]

/** A workspace that stays longer than this while it is kept valid is cut further, at the price of new findings. */
const READABLE_LINES = 60

function sizeOf(files: readonly File[]): number {
  return files.reduce((sum, { text }) => sum + text.length, 0)
}

/**
 * Takes files, documents, fields, list items and parts of templates out of a workspace for as long as it still shows a
 * symptom. It yields after each trial, and ends when no single cut is left to make. File names must be distinct.
 */
export async function* shrink(given: readonly File[], symptom: Symptom, settings: Settings): AsyncGenerator<Progress> {
  const original = await runSimulation(given, settings)
  const judge = judgeFor(original, symptom)
  if (judge(original) === 'gone') throw new ShareError('This workspace no longer shows that finding.')
  const failed = new Set<string>()
  let [files, trials, hasNewTrouble] = [given, 1, false]
  yield { files, trials, hasNewTrouble }

  /** Tries all the cuts at once, then each half of what fails. */
  async function* make(cuts: readonly Cut[], isStrict: boolean): AsyncGenerator<Progress> {
    const base = files
    let made: Cut = []
    for (const groups = [cuts]; groups.length > 0;) {
      const group = groups.pop()!
      const edits = [...made, ...group.flat()]
      const trial = applyEdits(base, edits).filter(({ text }) => text.trim() !== '')
      const key = sha256Hex(JSON.stringify(trial))
      if (trial.length > 0 && sizeOf(trial) < sizeOf(files) && !failed.has(key)) {
        const outcome = judge(await runSimulation(trial, settings))
        if (outcome === 'gone' || (isStrict && outcome === 'among-others')) failed.add(key)
        else [files, made, hasNewTrouble] = [trial, edits, outcome === 'among-others']
        yield { files, trials: ++trials, hasNewTrouble }
      }
      const half = group.length >> 1
      if (made !== edits && half > 0) groups.push(group.slice(0, half), group.slice(half))
    }
  }

  async function* exhaust(isStrict: boolean): AsyncGenerator<Progress> {
    failed.clear()
    for (let size = Infinity; sizeOf(files) < size;) {
      size = sizeOf(files)
      for (const pass of PASSES) {
        for (let depth = 0, cuts; (cuts = pass(files, depth)); depth++) yield* make(cuts, isStrict)
      }
    }
  }

  yield* exhaust(true)
  // A verdict alone is too weak a symptom for this: any new error would keep a run failing.
  if (symptom !== 'verdict' && lineCount(files) > READABLE_LINES) yield* exhaust(false)
}

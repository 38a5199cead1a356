import type { Field } from '../kube/yaml/field.ts'
import type { Verdict } from '../trace/kinds/cluster.ts'
import { readVariant, type Variant } from './change.ts'
import { ENTRY_FIELDS, filled, readEntry, type Entry, type Folder } from './entry.ts'
import { readExpectation, type Expectation } from './expectation.ts'
import { readFocus, type Focus } from './focus.ts'

/** One version of an example's files, such as "Then" or "Today", with what it claims of their run. */
export interface Act extends Variant {
  readonly name: string
  /** One for each phase. None where the text is meant to be broken. */
  readonly verdicts: readonly Verdict[]
  /** The codes of all its errors and warnings. */
  readonly findings: readonly string[]
  readonly expect: readonly Expectation[]
}

/** A few sentences of Markdown, and what the page shows beside them. */
interface Beat {
  readonly act: Act
  readonly text: string
  readonly show: Focus
}

export interface Example extends Entry {
  readonly acts: readonly Act[]
  /** Those of all acts, in order. */
  readonly beats: readonly Beat[]
}

function readBeat(field: Field, act: Act): Beat | undefined {
  return (
    field.map(['text', 'show']) && {
      act,
      text: field.at('text').text() ?? '',
      show: readFocus(field.at('show'), act.files),
    }
  )
}

function readAct(field: Field, folder: Folder): Beat[] | undefined {
  if (field.map(['name', 'changes', 'verdicts', 'findings', 'expect', 'beats']) === undefined) return undefined
  const act: Act = {
    name: field.at('name').text() ?? '',
    ...readVariant(field.at('changes'), folder.files),
    verdicts: field
      .at('verdicts')
      .list('a verdict', (item) => item.oneOf('settled', 'failing', 'looping', 'unsettled')),
    findings: field.at('findings').list('a finding', (item) => item.text()),
    expect: field.at('expect').list('an expectation', readExpectation),
  }
  return filled(field.at('beats')).list('a beat', (item) => readBeat(item, act))
}

export function readExample(root: Field, folder: Folder): Example {
  root.map([...ENTRY_FIELDS, 'acts'])
  const beats = filled(root.at('acts'))
    .list('an act', (item) => readAct(item, folder))
    .flat()
  return { ...readEntry(root, folder), acts: [...new Set(beats.map(({ act }) => act))], beats }
}

import { applySplices } from '../../kube/yaml/parse.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import type { YamlStream } from '../../kube/yaml/reader.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { hasTemplatedName, objectsIn, type Reading } from '../file.ts'
import type { File } from '../workspace.ts'
import { fixFrom, rangeIn, type Draft } from './draft.ts'
import {
  dropByteOrderMarks,
  findLostIndentation,
  repairFirstLine,
  repairSeparators,
  repairTabs,
  separateJson,
} from './indentation.ts'
import { explainStray, findCurlyQuotes, findHelm, findInvisible } from './oddities.ts'
import {
  nonBreakingSpaces,
  withoutMarkdown,
  withoutQuotation,
  withoutShell,
  withSeparatorsAtMargin,
} from './surroundings.ts'
import { explainParseErrors } from './syntax-errors.ts'

/**
 * Reads a file that is not clean YAML, of which `plain` is the plain reading. What can mean only one thing is read, and
 * anything else is an error that names its cause. Every range is true to the user's text.
 */
export function readMessy(file: File, plain: YamlStream): Reading {
  if (plain.diagnostics.some(({ code }) => code === 'limit')) return plain
  const broken = plain.parseErrors.length > 0 || plain.documents.some(({ value }) => typeof value === 'string')
  const draft = tidy(file, broken)
  const lost = findLostIndentation(draft)
  if (lost.length > 0) return { documents: [], diagnostics: [...draft.notes, ...lost] }

  const repairs = [
    ...(broken ? [repairTabs, repairFirstLine, separateJson] : []),
    repairSeparators,
    dropByteOrderMarks,
  ].map((repair) => repair(draft))
  const notes = [
    ...draft.notes,
    ...repairs.flatMap((repair) => repair.notes),
    ...findCurlyQuotes(draft),
    ...findInvisible(draft),
  ]
  if (notes.some(isError)) return { documents: [], diagnostics: notes }
  const splices = repairs.flatMap((repair) => repair.splices).sort((a, b) => a.start - b.start || a.end - b.end)
  const stream = splices.length === 0 && draft.text === file.text ? plain : readYaml(file.name, draft.text, splices)

  const objects = stream.documents.flatMap(objectsIn)
  const mayBeHelm = stream.diagnostics.some(isError) || objects.some(({ value }) => hasTemplatedName(value))
  const helm = mayBeHelm ? findHelm(draft) : undefined
  if (helm !== undefined) return { documents: [], diagnostics: [helm] }
  const refused = new Set(stream.parseErrors.map(({ start }) => start))
  const strays = objects.map((document) => (file.role === undefined ? explainStray(document) : undefined))
  return {
    documents: objects.filter((_, index) => strays[index] === undefined),
    diagnostics: [
      ...notes,
      ...explainParseErrors(draft, stream.parseErrors),
      ...stream.diagnostics.filter(({ source }) => !refused.has(source!.start)),
      ...strays.filter((stray) => stray !== undefined),
    ],
  }
}

function isError({ severity }: Diagnostic): boolean {
  return severity === 'error'
}

function tidy(file: File, broken: boolean): Draft {
  const bare = broken ? withoutMarkdown(withoutQuotation(file.text)) : file.text
  const spaces = nonBreakingSpaces(bare)
  const spaced = applySplices(bare, spaces)
  const notes = spaces.slice(0, 1).map(({ start, end }): Diagnostic => ({
    code: 'paste-non-breaking-spaces',
    severity: 'warning',
    message:
      'This file has non-breaking spaces, as text copied from a web page may. They are read as spaces here, but to Kubernetes they are letters.',
    source: rangeIn(file, start, end),
    fix: fixFrom(file, 'Replace them with spaces', spaces),
  }))
  return { name: file.name, text: broken ? withSeparatorsAtMargin(withoutShell(spaced)) : spaced, notes }
}

import { delimitersOf } from '../../compose/functions/go-templating/input.ts'
import { listAt, mapAt, stringAt, valueAt } from '../../go/path.ts'
import type { Value, ValueMap } from '../../go/value.ts'
import { isTemplateFile } from '../../workspace/file.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Samples } from '../samples.ts'
import { objectsOfKind, Scene } from '../scene.ts'
import type { Sites } from '../site.ts'
import type { Cursor } from '../text/cursor.ts'
import type { TemplateQuestion } from './index.ts'
import { requestSite } from './request.ts'

/** The pipeline step that runs a template. */
interface Runner {
  readonly composition: ValueMap
  readonly step: Value | undefined
}

function runnersWith({ workspace }: Sites, source: 'fileSystem' | 'environment'): Runner[] {
  return objectsOfKind(workspace, 'Composition').flatMap((composition) =>
    listAt(composition, 'spec', 'pipeline').flatMap((step) =>
      mapAt(step, 'input', source) ? { composition, step } : [],
    ),
  )
}

function runnerOfFile(sites: Sites, file: File): Runner | undefined {
  const runners = runnersWith(sites, 'fileSystem')
  const folders = file.name.split('/').slice(0, -1)
  const reads = ({ step }: Runner): boolean =>
    folders.includes(stringAt(step, 'input', 'fileSystem', 'dirPath')?.split('/').findLast(Boolean) ?? '')
  const isRead = sites.workspace.documents.some(({ source }) => source.range.file === file.name)
  if (!isTemplateFile(file)) return isRead ? undefined : runners.find(reads)
  const [composition = {}] = objectsOfKind(sites.workspace, 'Composition')
  return runners.find(reads) ?? runners[0] ?? { composition, step: undefined }
}

function runnerOfValue(sites: Sites, { document, path, role }: Cursor): Runner | undefined {
  if (role !== 'value') return undefined
  if (document.kind === 'EnvironmentConfig' && path.length === 2) {
    return runnersWith(sites, 'environment').find(
      ({ step }) => stringAt(step, 'input', 'environment', 'key') === path[1],
    )
  }
  const isInline = /^spec\.pipeline\.\d+\.input\.inline\.(?:template|templates\.\d+)$/.test(path.join('.'))
  return isInline ? { composition: document, step: valueAt(document, path.slice(0, 3)) } : undefined
}

/** The template that an offset is in: a whole file, or the value that holds the cursor. */
export function templateAt(
  sites: Sites,
  samples: Samples,
  file: File,
  offset: number,
  cursor: Cursor | undefined,
): TemplateQuestion | undefined {
  const ofFile = runnerOfFile(sites, file)
  const runner = ofFile ?? (cursor && runnerOfValue(sites, cursor))
  if (runner === undefined) return undefined
  const { before, after } = ofFile ? { before: file.text.slice(0, offset), after: file.text.slice(offset) } : cursor!
  const [left, right] = ['left', 'right'].map((side) => stringAt(runner.step, 'input', 'delims', side))
  const request = requestSite(
    new Scene(sites.workspace, samples, runner.composition),
    stringAt(runner.step, 'step') ?? '',
  )
  return { before, after, delimiters: delimitersOf({ delims: { left, right } }), request, sites }
}

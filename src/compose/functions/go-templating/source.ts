import { compareStrings } from '../../../go/bytes.ts'
import { mapAt, stringAt, type Path } from '../../../go/path.ts'
import type { Extent } from '../../../go/template/nodes.ts'
import { own, type ValueMap } from '../../../go/value.ts'
import { fieldRange, type SourceNode, type SourceRange } from '../../../trace/source.ts'
import type { File } from '../../../workspace/workspace.ts'
import type { Call } from '../../function.ts'
import { ENVIRONMENT_KEY } from '../context-keys.ts'
import type { Input } from './input.ts'
import { Refusal } from './refusal.ts'

const SEPARATOR = '\n---\n'

/** One of the texts that make up a step's template. */
interface Piece {
  readonly text: string
  readonly slice: SourceNode['slice']
}

/** The one text that the function parses, with the way back to where each part of it was written. */
export class TemplateSource {
  readonly text: string
  private readonly starts: number[] = []

  constructor(
    private readonly pieces: readonly Piece[],
    ending = '',
  ) {
    let start = 0
    for (const { text } of pieces) {
      this.starts.push(start)
      start += text.length + SEPARATOR.length
    }
    this.text = pieces.map(({ text }) => text).join(SEPARATOR) + ending
  }

  /** An extent that runs on into the next piece is cut short. */
  rangeOf({ start, end }: Extent): SourceRange {
    const index = this.starts.findLastIndex((offset) => offset <= start)
    const [{ text, slice }, offset] = [this.pieces[index]!, this.starts[index]!]
    return slice(Math.min(start - offset, text.length), Math.min(end - offset, text.length))
  }
}

function pieceAt(node: SourceNode, text: string): Piece {
  return { text, slice: (start, end) => node.slice(start, end) }
}

/** Throws a `Refusal`. */
export function sourceOf(input: Input, context: ValueMap | undefined, call: Call): TemplateSource {
  function refuse(problem: string, ...path: Path): never {
    const source = fieldRange(call.source.at(...path))
    throw new Refusal(`invalid function input: ${problem}`, { stage: 'source', problem, source })
  }
  switch (input.source ?? '') {
    case 'Inline': {
      const { template, templates = [] } = input.inline ?? {}
      const node = call.source.at('inline')
      if (template) return new TemplateSource([pieceAt(node.at('template'), template)])
      if (templates.length === 0) refuse('inline.template or inline.templates should be provided', 'inline')
      return new TemplateSource(templates.map((text, index) => pieceAt(node.at('templates', index), text)))
    }
    case 'FileSystem': {
      const folder = input.fileSystem?.dirPath || refuse('fileSystem.dirPath should be provided', 'fileSystem')
      const pieces = filesIn(folder, call.workspace.files).map(({ name, text }): Piece => ({
        text,
        slice: (start, end) => ({ file: name, start, end }),
      }))
      if (pieces.length > 0) return new TemplateSource(pieces, SEPARATOR)
      const absent = `open ${folder}: no such file or directory`
      return refuse(`cannot read tmpl from the folder {${folder}}: ${absent}`, 'fileSystem', 'dirPath')
    }
    case 'Environment': {
      const key = input.environment?.key || refuse('environment.key should be provided', 'environment')
      const unreadable = (why: string): never =>
        refuse(`cannot read tmpl from the environment: ${why}`, 'environment', 'key')
      const environment =
        mapAt(context, ENVIRONMENT_KEY) ?? unreadable(`${ENVIRONMENT_KEY} key does not exist in context`)
      const text = own(environment, key)
      if (typeof text === 'string') return new TemplateSource([environmentPiece(key, text, call)])
      return unreadable(`key: ${key} ${text === undefined ? 'does not exist' : 'value is not a string'}`)
    }
    default:
      return refuse(input.source ? `invalid source: ${input.source}` : 'source is required', 'source')
  }
}

/** Points into the pasted EnvironmentConfig that holds the text, or else at the key that names it. */
function environmentPiece(key: string, text: string, { workspace, source }: Call): Piece {
  const config = workspace.documents.find(({ value }) => stringAt(value, 'data', key) === text)
  return config
    ? pieceAt(config.source.at('data', key), text)
    : { text, slice: () => source.at('environment', 'key').range }
}

/**
 * The folder is a path in the function's container, so it is matched by its longest ending that the workspace has.
 * Without any, the files that are named like templates stand for it. They come in the order that Go walks a folder.
 */
function filesIn(folder: string, files: readonly File[]): File[] {
  const parts = folder.split('/').filter((part) => part !== '' && part !== '.')
  const markers = parts.map((_, index) => `/${parts.slice(index).join('/')}/`)
  const marker = markers.find((ending) => files.some(({ name }) => `/${name}`.includes(ending)))
  const below = ({ name }: File): string | undefined => {
    if (marker === undefined)
      return /\.(tmpl|tpl|gotmpl)$/.test(name) ? name.slice(name.lastIndexOf('/') + 1) : undefined
    const at = `/${name}`.indexOf(marker)
    return at < 0 ? undefined : `/${name}`.slice(at + marker.length)
  }
  const walkKey = ({ name }: File): string => name.replaceAll('/', '\0')
  return files
    .filter((file) => !/(^|\/)\./.test(below(file) ?? '.'))
    .sort((a, b) => compareStrings(walkKey(a), walkKey(b)))
}

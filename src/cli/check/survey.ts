import { basename, dirname, resolve } from 'node:path'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { isTemplateFile } from '../../workspace/file.ts'
import { loadWorkspace } from '../../workspace/read.ts'
import type { Document } from '../../workspace/workspace.ts'
import { asFiles, foldersOf, sharedLength, type Input } from '../inputs/input.ts'

/** A document, and where it lies. Its role is that which its own file implies. */
export interface Located extends Document {
  readonly input: Input
  readonly folder: string
  /** The folders that lead to its file, and then the file. */
  readonly place: readonly string[]
}

export interface Broken {
  readonly input: Input
  readonly diagnostics: readonly Diagnostic[]
}

/** What a set of files holds, each read by itself, so that one's faults and size are no matter to the others. */
export interface Survey {
  readonly documents: readonly Located[]
  readonly templates: readonly Input[]
  readonly broken: readonly Broken[]
}

export async function survey(inputs: readonly Input[]): Promise<Survey> {
  const [documents, templates, broken]: [Located[][], Input[], Broken[]] = [[], [], []]
  for (const file of asFiles(inputs)) {
    if (isTemplateFile(file)) {
      templates.push(file)
      continue
    }
    const { diagnostics, documents: held } = await loadWorkspace([file])
    const where = {
      input: file,
      folder: dirname(resolve(file.path)),
      place: [...foldersOf(file.path), basename(file.path)],
    }
    if (diagnostics.some(({ severity }) => severity === 'error')) broken.push({ input: file, diagnostics })
    else documents.push(held.map((document) => ({ ...document, ...where })))
  }
  return { documents: documents.flat(), templates, broken }
}

/**
 * The candidates whose paths start most like that of `to`. Of those, the ones right where the paths part come first, and
 * then the ones with the most folder names in common, as `apis/aws/db` has with `examples/aws/db`.
 */
export function nearest<T extends Pick<Located, 'place'>>(candidates: readonly T[], to: Located): T[] {
  const scores = candidates.map(({ place }) => {
    const shared = sharedLength(place, to.place)
    const alike = place.slice(shared, -1).filter((folder) => to.place.includes(folder, shared)).length
    return 2 * shared + (place.length <= shared + 1 ? 1 : alike / (alike + 1))
  })
  const best = scores.reduce((most, score) => Math.max(most, score), 0)
  return candidates.filter((_, index) => scores[index] === best)
}

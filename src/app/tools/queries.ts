import { compositeTypeOf, isNative } from '../../compose/definition.ts'
import { machineryPath } from '../../compose/machinery.ts'
import type { Conversion } from '../../engine/convert.ts'
import type { Settings } from '../../engine/settings.ts'
import { rosterOf } from '../../explain/roster.ts'
import { stringAt } from '../../go/path.ts'
import { nameOf, refOf } from '../../kube/object.ts'
import { setField } from '../../kube/yaml/edit.ts'
import { inCluster, objectKey, typeKey } from '../../trace/place.ts'
import { documentsOf, type File } from '../../workspace/workspace.ts'
import type { Proposal } from '../state/propose.ts'
import { shownValue } from '../steps/shown.ts'
import { proposeFor } from '../worker/propose.ts'
import type { Session } from '../worker/session.ts'

/** A pasted XR or claim, and the Compositions that it could use. */
export interface Choice {
  /** The ids of it and of its XR, one of which starts the id of each resource that it composes. */
  readonly ids: readonly string[]
  /** Its position among the pasted XRs and claims. */
  readonly index: number
  readonly label: string
  readonly compositions: readonly string[]
  readonly composition: string | undefined
  /** Whether its `compositionRef` belongs right under `spec`. */
  readonly legacy: boolean
}

export function offers({ run }: Session, _args: null): { choices: Choice[]; hasNative: boolean } {
  const { members } = rosterOf(run)
  const compositions = documentsOf(run.workspace, 'composition')
  const choices = documentsOf(run.workspace, 'xr').flatMap(({ value }, index): Choice | [] => {
    const pasted = refOf(value)
    const named = members.filter(({ objects: [ref] }) => ref?.name === pasted.name && typeKey(ref) === typeKey(pasted))
    const member = named.find(({ id }) => id === objectKey(pasted)) ?? named[0]
    const xr = member?.role === 'claim' ? members.find(({ parent }) => parent === member) : member
    const ref = xr?.objects[0]
    if (member === undefined || xr === undefined || ref === undefined) return []
    const stored = run.timeline.history(inCluster(ref)).findLast(({ after }) => after !== undefined)?.after
    const [old, modern] = [true, false].map((legacy) =>
      stringAt(stored, ...machineryPath(legacy, 'compositionRef'), 'name'),
    )
    return {
      ids: [member.id, xr.id],
      index,
      label: `${pasted.kind} ${pasted.name}`,
      compositions: compositions
        .filter((each) => typeKey(compositeTypeOf(each)) === typeKey(ref))
        .map((each) => nameOf(each.value)),
      composition: old ?? modern,
      legacy: old !== undefined || member.role === 'claim',
    }
  })
  return { choices, hasNative: compositions.some((each) => isNative(each)) }
}

export function chooseComposition(
  _settings: Settings,
  { files, choice, name }: { files: readonly File[]; choice: Choice; name: string },
): Promise<Proposal> {
  return proposeFor(files, (workspace) => {
    const xr = documentsOf(workspace, 'xr')[choice.index]
    return xr === undefined
      ? []
      : setField(xr.source, [...machineryPath(choice.legacy, 'compositionRef'), 'name'], name)
  })
}

export interface ConversionView extends Pick<Conversion, 'edits' | 'caveats' | 'error'> {
  /** Undefined when no XR uses a converted Composition, so nothing was run. */
  readonly differences: readonly string[] | undefined
}

export async function convertNative(settings: Settings, files: readonly File[]): Promise<ConversionView> {
  const { convert } = await import('../../engine/convert.ts')
  const { comparison, ...conversion } = await convert(files, settings)
  if (comparison === undefined) return { ...conversion, differences: undefined }
  const { nativeError, pipelineError, differences } = comparison
  const fields = differences.map(({ resource = 'The XR', path, native, pipeline }) => {
    if (path === '') return `${resource} is made only by ${native === undefined ? 'the pipeline' : 'spec.resources'}.`
    return `${resource}: ${path} was ${shownValue(native).text}, and is now ${shownValue(pipeline).text}.`
  })
  const errors = [
    nativeError && `spec.resources failed: ${nativeError}`,
    pipelineError && `The pipeline fails: ${pipelineError}`,
  ]
  return { ...conversion, differences: [...errors.flatMap((text) => text || []), ...fields] }
}

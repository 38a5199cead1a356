import { mapAt, valueAt, type Path } from '../../../go/path.ts'
import { jsonEqual, own, type Value } from '../../../go/value.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { inCluster } from '../../../trace/place.ts'
import type { Write } from '../../../trace/step.ts'
import { showValue } from '../../../trace/wording.ts'
import type { Run } from '../../rule.ts'
import { FOR_PROVIDER, isLateInitialized, sourceAt, standingsOf, writerAt, type Standing } from './standing.ts'

const ADVICE = 'Leave LateInitialize out of managementPolicies'

/** Late initialization filled a field that the user had left out of `forProvider` on purpose. */
export function* lateInitUndoesIntent(run: Run): Iterable<Diagnostic> {
  for (const standing of standingsOf(run)) {
    const writes = run.timeline.history(inCluster(standing.ref))
    for (const write of writes.filter((each) => each.index < standing.end && isLateInitialized(each))) {
      const before = mapAt(write.before, ...FOR_PROVIDER)
      for (const [name, value] of Object.entries(mapAt(write.after, ...FOR_PROVIDER) ?? {})) {
        const path = [...FOR_PROVIDER, name]
        if (own(before, name) !== undefined || !jsonEqual(valueAt(standing.object, path), value)) continue
        const finding =
          overridesInitProvider(standing, write, name, value) ?? restoresField(standing, write, path, value)
        if (finding !== undefined) yield finding
      }
    }
  }
}

function overridesInitProvider(standing: Standing, write: Write, name: string, value: Value): Diagnostic | undefined {
  const path = ['spec', 'initProvider', name]
  if (valueAt(write.before, path) === undefined) return undefined
  // What cannot change in the cloud cannot be reset either.
  const attribute = standing.facts.schema.attributes.get(standing.facts.forProvider.get(name)?.tfName ?? '')
  return {
    code: 'late-init-overrides-init-provider',
    severity: attribute?.forceNew === true ? 'info' : 'warning',
    message:
      `${name} of ${standing.name} was meant for creation only, but late initialization copied it to forProvider, so ` +
      `any change in the cloud is reset to ${showValue(value)}. ${ADVICE}${onceNamed(standing)}.`,
    source: sourceAt(standing, path),
    step: write.step.parent?.id,
  }
}

function restoresField(standing: Standing, write: Write, path: Path, value: Value): Diagnostic | undefined {
  const removal = writerAt(standing, path, write.index)
  if (removal === undefined || valueAt(removal.before, path) === undefined) return undefined
  const original = writerAt(standing, path, removal.index)
  if (isLateInitialized(original) && removal.step.parent?.kind !== 'event') return undefined
  return {
    code: 'late-init-restores-field',
    severity: 'warning',
    message:
      `${path.at(-1)} was removed from ${standing.name}, and late initialization put it back from the observed state, ` +
      `as ${showValue(value)}. ${ADVICE} to remove it.`,
    source: sourceAt(standing, path, removal.index),
    step: write.step.parent?.id,
  }
}

function onceNamed({ facts }: Standing): string {
  return facts.nameInitializer ? '' : ', once the external name has been saved'
}

import type { ResourceDetails } from '../terraform/details.ts'
import type { Level } from '../terraform/levels.ts'
import { probeConflicts, probeDemands } from './constraints.ts'
import { probeCreation } from './creation.ts'
import { probeReplacement } from './replacement.ts'
import type { Subject } from './subject.ts'

/** All that can be learned of one resource type. Only the plugin SDK's validation messages are understood. */
export async function probeResource(
  subject: Subject,
  levels: readonly Level[],
  sdk: boolean,
): Promise<ResourceDetails> {
  const details: ResourceDetails = {}
  function add(more: ResourceDetails): void {
    for (const [path, detail] of Object.entries(more)) details[path] = { ...details[path], ...detail }
  }
  if (sdk) add(await probeConflicts(subject, levels))
  for (const level of levels) {
    if (sdk) add(await probeDemands(subject, level))
    add(await probeReplacement(subject, level))
    add(await probeCreation(subject, level))
  }
  return details
}

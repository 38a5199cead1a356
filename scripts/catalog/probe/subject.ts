import type { DatumMap } from './msgpack.ts'
import type { Diagnostic, Plan } from './plugin.ts'

/** One resource type in a provider. Values hold only the attributes that are set. */
export interface Subject {
  plan(prior: DatumMap | null, config: DatumMap): Promise<Plan | undefined>
  validate(config: DatumMap): Promise<Diagnostic[] | undefined>
}

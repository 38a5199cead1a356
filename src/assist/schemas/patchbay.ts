import { PRESETS } from '../../catalog/presets/presets.ts'
import { FLAG, listOf, objectOf, STRING, strings } from '../../kube/schema/schema.ts'
import { type CHOICES, MAX_ROUNDS } from '../../simulate/scenario/scenario.ts'
import type { Described, Note } from './notes.ts'
import { INTEGER, OPEN } from './object.ts'

/** A setting, with words for each value that the Scenario's reader takes. */
function setting<Name extends keyof typeof CHOICES>(
  name: Name,
  about: string,
  choices: Record<(typeof CHOICES)[Name][number], string>,
): Record<string, Note> {
  return { [name]: { about, choices } }
}

const TARGET = objectOf(strings('resource', 'kind', 'name', 'namespace'))
const MERGE = objectOf({ target: TARGET, merge: OPEN }, 'target', 'merge')

const EVENT = objectOf({
  apply: OPEN,
  patch: MERGE,
  status: MERGE,
  delete: TARGET,
  cloudPatch: MERGE,
  cloudDelete: TARGET,
  restartProvider: {},
  after: INTEGER,
})

export const SCENARIO_KIND: Described = {
  schema: objectOf({
    ...strings('crossplane', 'providers', 'admission', 'client', 'schedule'),
    upjet: objectOf({ applyStateFuncToParams: FLAG, externalNameWrite: STRING }),
    presets: listOf(STRING),
    cloud: listOf(objectOf({ ...strings('type', 'id'), attributes: OPEN }, 'type', 'id')),
    events: listOf(EVENT),
  }),
  notes: {
    ...setting('crossplane', 'The Crossplane to simulate.', {
      v2: 'Crossplane 2.3.',
      v1: 'Crossplane 1.20. This is the default when a Composition has spec.resources.',
    }),
    ...setting('providers', 'What acts on composed resources.', {
      simulated: 'Simulated providers and a cloud. This is the default.',
      none: 'Nothing. Events play the provider.',
    }),
    ...setting('admission', 'What happens to an object of yours that the API server would refuse.', {
      strict: 'It is refused. This is the default.',
      lenient: 'It is stored anyway.',
    }),
    ...setting('client', 'How Upjet drives Terraform.', {
      sdk: 'It calls the provider directly. This is the default.',
      cli: 'It runs the Terraform CLI, which validates.',
    }),
    ...setting('schedule', 'The order in which managed resources reconcile.', {
      inTurn: 'Each observes and acts before the next. This is the default.',
      observeFirst: 'All observe, and then all act.',
    }),
    ...setting('externalNameWrite', 'Whether a new cloud ID replaces an external name.', {
      always: 'It does. This is the default.',
      ifEmpty: 'Only while there is none.',
    }),
    upjet: 'Choices in which Upjet’s releases differ.',
    applyStateFuncToParams: 'Passes arguments through Terraform’s state functions before they are sent.',
    presets: {
      about: 'Providers as they once were.',
      choices: Object.fromEntries(Object.entries(PRESETS).map(([name, { about }]) => [name, about])),
    },
    cloud: 'Cloud objects that exist before the run.',
    'cloud.type': { about: 'A Terraform resource type.', names: 'terraform-type' },
    'cloud.id': 'The ID by which an external name imports it.',
    attributes: 'Its attributes, in Terraform’s names.',
    events: 'What happens, in order. Each waits for the world to settle.',
    apply: { about: 'Applies an object, as you would with kubectl.', holds: 'object' },
    patch: 'Merges into an object, as another field manager.',
    'events.status': 'Merges into an object’s status. It stays, whatever the provider writes.',
    delete: 'Deletes an object.',
    cloudPatch: 'Changes a resource’s cloud object behind the provider’s back.',
    cloudDelete: 'Deletes a resource’s cloud object.',
    restartProvider: 'Makes the providers forget what they hold in memory. Write {}.',
    after: `Happens after exactly this many rounds, from 0 to ${MAX_ROUNDS}, settled or not.`,
    target: 'The object: by resource, or by kind and name.',
    merge: 'A JSON merge patch. A null removes a field.',
    resource: { about: 'A name in the Composition.', names: 'composed' },
    name: { about: 'The name of the object.', names: 'object' },
    namespace: 'The namespace of the object.',
  },
}

export const FUNCTION_OUTPUT_KIND: Described = {
  schema: objectOf(
    { ...strings('step', 'composite'), fromRound: INTEGER, notReady: listOf(STRING), output: STRING },
    'step',
    'output',
  ),
  notes: {
    step: { about: 'The pipeline step that this output stands for.', names: 'pipeline-step' },
    composite: 'The XR that it is for, as Kind or Kind/name. Without it, any.',
    fromRound: 'The first round in which it holds.',
    notReady: { about: 'The resources that the function marked as not ready.', names: 'composed' },
    output: 'All that crossplane render printed for the pipeline up to that step.',
  },
}

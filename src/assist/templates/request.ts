import { ENVIRONMENT_KEY } from '../../compose/functions/context-keys.ts'
import { mergePatch } from '../../kube/merge-patch.ts'
import { dataOf } from '../../compose/functions/go-templating/request.ts'
import type { ValueMap } from '../../go/value.ts'
import { listOf, objectOf, STRING, STRING_MAP } from '../../kube/schema/schema.ts'
import type { Scene } from '../scene.ts'
import type { Described } from '../schemas/notes.ts'
import { mapOf, OPEN } from '../schemas/object.ts'
import { siteOf, type Site } from '../site.ts'

const RESOURCE = objectOf({ resource: OPEN, connectionDetails: STRING_MAP, ready: STRING })
const STATE = objectOf({ composite: RESOURCE, resources: mapOf(RESOURCE) })
const ANSWERS = mapOf(objectOf({ items: listOf(objectOf({ resource: OPEN })) }))

const REQUEST: Described = {
  schema: objectOf({
    observed: STATE,
    desired: STATE,
    context: OPEN,
    input: OPEN,
    requiredResources: ANSWERS,
    extraResources: ANSWERS,
    credentials: mapOf(objectOf({ credentialData: objectOf({ data: STRING_MAP }) })),
    meta: OPEN,
  }),
  notes: {
    observed: 'The XR and its resources as they stand in the cluster.',
    desired: 'What the steps before this one have composed.',
    composite: 'The XR.',
    'observed.resources': 'By name in the Composition. It is absent in the first reconcile, when nothing exists yet.',
    'desired.resources': 'By name in the Composition. It is absent when no earlier step composed any.',
    resource: { about: 'The object itself.', holds: 'object' },
    connectionDetails: 'Values in base64, by key.',
    ready: 'READY_TRUE or READY_FALSE, once a step has decided.',
    context: 'What earlier steps passed on, such as the environment.',
    input: 'This step’s own input.',
    requiredResources: 'The objects that were asked for, by key.',
    extraResources: 'The objects that were asked for, under their older name.',
    items: 'The objects that were found.',
    credentials: 'The Secrets that the step names.',
    meta: 'What Crossplane says of itself.',
  },
}

/** What `.` is in the templates of a pipeline step. A step that has not run gets the last request that was made. */
export function requestSite(scene: Scene, step: string): Site {
  const requests = scene.sample?.requests
  const request = requests?.get(step) ?? [...(requests?.values() ?? [])].at(-1)
  const { xr, environment } = scene
  const guessed: ValueMap = {
    observed: { composite: { resource: xr } },
    desired: { composite: { resource: { apiVersion: xr.apiVersion ?? '', kind: xr.kind ?? '' } } },
    ...(Object.keys(environment).length > 0 && !request && { context: { [ENVIRONMENT_KEY]: environment } }),
  }
  return siteOf(request ? mergePatch(guessed, dataOf(request)) : guessed, REQUEST)
}

import { CONDITION_STATUSES, CONDITION_TYPES, plain, TARGET, type Notes } from './notes.ts'
import { PATCH_NOTES } from './patches.ts'

/** What the editor adds to the type into which a function decodes its input. */
interface InputNotes {
  readonly kind: string
  readonly about: string
  readonly notes: Notes
}

const TTL = 'How long Crossplane may cache the response, such as 5m.'

const SOURCES: Notes = {
  spec: 'What to fetch.',
  type: {
    about: 'How the objects are found.',
    choices: { Reference: 'By the name in ref. This is the default.', Selector: 'By the labels in selector.' },
  },
  ref: 'One object, by name.',
  'ref.name': { about: 'The name of the object.', names: 'object' },
  selector: 'Objects, by labels.',
  matchLabels: 'An object must have all these labels.',
  'matchLabels.type': {
    about: 'Where the label’s value comes from.',
    choices: { FromCompositeFieldPath: 'The XR’s field in valueFromFieldPath.', Value: 'The text in value.' },
  },
  'matchLabels.key': 'The key of the label.',
  'matchLabels.value': 'The value that the label must have.',
  valueFromFieldPath: 'The field of the XR that holds the label’s value.',
  fromFieldPathPolicy: {
    about: 'What happens when the XR lacks that field.',
    choices: { Required: 'The function fails. This is the default.', Optional: 'The label is left out.' },
  },
  minMatch: 'With fewer matches, the function fails.',
  maxMatch: 'Only this many are taken, after sorting.',
  sortByFieldPath: 'The field by which the matches are ordered.',
  policy: 'What happens when a named object does not exist.',
  resolution: {
    about: 'Whether a named object must exist.',
    choices: { Required: 'The function fails without it. This is the default.', Optional: 'It is passed over.' },
  },
}

const TEMPLATING: Notes = {
  source: {
    about: 'Where the templates are.',
    choices: {
      Inline: 'In inline.',
      FileSystem: 'In the folder fileSystem.dirPath. Patchbay reads the workspace’s files.',
      Environment: 'In the environment, under environment.key.',
    },
  },
  inline: 'Templates written here.',
  template: 'A Go template that prints YAML documents. Its data is the function’s request.',
  templates: 'Several templates, run as one. They count only when there is no template.',
  fileSystem: 'Templates in files.',
  dirPath: 'The folder whose files are the templates.',
  environment: 'A template in the environment.',
  'environment.key': 'The key of the environment that holds the template.',
  delims: 'Other delimiters than {{ and }}. They count only when both are given.',
  left: 'Opens an action.',
  right: 'Closes an action.',
  options: {
    about: 'Options of Go’s templates.',
    choices: {
      'missingkey=error': 'Reading a key that is not there fails the template.',
      'missingkey=zero': 'A key that is not there gives its type’s zero value.',
      'missingkey=default': 'A key that is not there prints <no value>.',
      'missingkey=invalid': 'The same as missingkey=default.',
    },
  },
}

const STATUS_HOOKS: Notes = {
  statusConditionHooks: 'Rules that are tried in order.',
  matchers: 'All must match for the hook to act.',
  'matchers.name': 'A name for the function’s logs.',
  'matchers.type': {
    about: 'How many of the resources must have how many of the conditions.',
    choices: {
      AllResourcesMatchAllConditions: 'This is the default.',
      ...plain('AllResourcesMatchAnyCondition', 'AnyResourceMatchesAllConditions', 'AnyResourceMatchesAnyCondition'),
    },
  },
  resources: 'The observed resources to look at.',
  'resources.name': { about: 'An RE2 expression over names in the Composition.', names: 'composed' },
  conditions: 'What to look for. A field that is left out matches anything.',
  'conditions.type': { about: 'The type of the condition.', choices: CONDITION_TYPES, open: true },
  'conditions.message': 'An RE2 expression. Its named groups can be printed in the messages that the hook sets.',
  status: { about: 'The status of the condition, as a string.', choices: CONDITION_STATUSES },
  reason: 'One word in CamelCase.',
  message: 'A Go template over the named groups that matched, such as {{ .Error }}.',
  includeCompositeAsResource: 'Looks at the XR too.',
  includeExtraResources: 'Looks at the extra resources in the context too.',
  setConditions: 'Conditions to set when the hook matches.',
  target: TARGET,
  force: 'Replaces a condition of this type that an earlier hook set.',
  condition: 'The condition to set.',
  'condition.type': 'The type of the condition, such as DatabaseReady.',
  createEvents: 'Events to record when the hook matches.',
  event: 'The event to record.',
  'event.type': { about: 'How grave it is.', choices: plain('Normal', 'Warning') },
}

/** By the name of the function. One that is not here still has its fields completed and checked. */
export const INPUT_NOTES: Readonly<Record<string, InputNotes>> = {
  'function-patch-and-transform': {
    kind: 'Resources',
    about: 'Composes resources from bases and patches.',
    notes: {
      ...PATCH_NOTES,
      environment: 'Patches between the XR and the environment, applied before any resource is made.',
      writeConnectionSecretToRef: 'The Secret to compose from the connection details, for a Crossplane 2 XR.',
      'writeConnectionSecretToRef.name': 'The name of the Secret.',
      'writeConnectionSecretToRef.namespace': 'The namespace of the Secret.',
    },
  },
  'function-go-templating': { kind: 'GoTemplate', about: 'Composes resources from Go templates.', notes: TEMPLATING },
  'function-auto-ready': {
    kind: 'Input',
    about: 'Marks a composed resource as ready when it reports that it is.',
    notes: {
      ttl: TTL,
      celHealthCheckCustomization: 'CEL expressions that decide readiness, by kind. It needs a feature gate.',
      celHealthCheckCustomizationFrom: 'Where in the context such expressions are. It needs a feature gate.',
    },
  },
  'function-environment-configs': {
    kind: 'Input',
    about: 'Merges EnvironmentConfigs into the environment.',
    notes: {
      ...SOURCES,
      environmentConfigs: 'Merged in order, so a later one wins.',
      defaultData: 'Values for the keys that no EnvironmentConfig sets.',
      'ref.name': { about: 'The name of an EnvironmentConfig.', names: 'environment-config' },
      toFieldPath: 'Where in the environment the data goes. Without it, at the top.',
      mode: {
        about: 'How many may match.',
        choices: { Single: 'Exactly one. This is the default.', Multiple: 'Any number, merged in sorted order.' },
      },
    },
  },
  'function-extra-resources': {
    kind: 'Input',
    about: 'Fetches objects into the context.',
    notes: {
      ...SOURCES,
      extraResources: 'The objects to fetch.',
      into: 'The key under which later steps find them in the context.',
      'extraResources.namespace': 'The namespace to look in.',
    },
  },
  'function-sequencer': {
    kind: 'Input',
    about: 'Holds resources back until others are ready.',
    notes: {
      rules: 'The orders to keep.',
      sequence: {
        about: 'Names in the Composition, or RE2 expressions. Each waits until those before it are ready.',
        names: 'composed',
      },
      condition: 'A CEL expression. The rule holds only while it is true.',
      deleteOnly: 'Orders deletion, and leaves creation alone.',
      enableDeletionSequencing: 'Composes Usages, so that deletion goes in the reverse order.',
      replayDeletion: 'Makes each Usage repeat a deletion that it has blocked.',
      usageVersion: {
        about: 'The API of the Usages.',
        choices: { v2: 'protection.crossplane.io. This is the default.', v1: 'apiextensions.crossplane.io.' },
      },
      resetCompositeReadiness: 'Keeps the XR from being ready while a resource is held back.',
      cacheTTL: TTL,
    },
  },
  'function-cel-filter': {
    kind: 'Filters',
    about: 'Drops desired resources by CEL expressions.',
    notes: {
      filters: 'Each keeps or drops the desired resources that it names.',
      'filters.name': { about: 'An RE2 expression for whole names in the Composition.', names: 'composed' },
      expression: 'CEL over observed, desired and context. When it is false, the resources are dropped.',
    },
  },
  'function-status-transformer': {
    kind: 'StatusTransformation',
    about: 'Sets the XR’s conditions from those of its resources.',
    notes: STATUS_HOOKS,
  },
}

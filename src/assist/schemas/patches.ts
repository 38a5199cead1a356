import { CONVERT_TYPES } from '../../compose/patches/transforms/convert.ts'
import { CONDITION_STATUSES, CONDITION_TYPES, plain, type Notes } from './notes.ts'

const TRANSFORMS: Notes = {
  transforms: 'Changes made to the value on its way, each taking the output of the one before.',
  'transforms.type': {
    about: 'The kind of transform. Its settings go under the field of the same name.',
    choices: {
      string: 'Formats, trims, converts or joins into a string.',
      map: 'Looks a string up in a table.',
      match: 'Takes the result of the first pattern that fits.',
      math: 'Multiplies or clamps a number.',
      convert: 'Changes the type.',
    },
  },
  'transforms.map': 'Outputs by input. The input must be a string, and one that is not listed fails the patch.',
  'transforms.match': 'Patterns to try in order, and what to do when none fits.',
  patterns: 'Tried in order against the input.',
  'patterns.type': {
    about: 'How the input is compared.',
    choices: { literal: 'It equals literal.', regexp: 'It matches regexp.' },
  },
  'patterns.literal': 'The exact string to look for.',
  'patterns.regexp': 'An RE2 expression. It may match anywhere in the input.',
  'patterns.result': 'The output when this pattern fits. It may have any type.',
  fallbackTo: {
    about: 'What comes out when no pattern fits.',
    choices: { Value: 'fallbackValue, or null without one.', Input: 'The input, unchanged.' },
  },
  fallbackValue: 'The output when no pattern fits.',
  math: 'Arithmetic on a number.',
  'math.type': {
    about: 'The operation.',
    choices: {
      Multiply: 'Multiplies by multiply.',
      ClampMin: 'Raises a smaller input to clampMin.',
      ClampMax: 'Lowers a larger input to clampMax.',
    },
  },
  multiply: 'The factor, a whole number.',
  clampMin: 'The least output.',
  clampMax: 'The greatest output.',
  'transforms.string': 'Makes a string of the input.',
  'string.type': {
    about: 'The operation.',
    choices: {
      Format: 'Prints the input with fmt.',
      Convert: 'Changes case, encodes or hashes, as convert says.',
      TrimPrefix: 'Takes trim off the start.',
      TrimSuffix: 'Takes trim off the end.',
      Regexp: 'Extracts what regexp matches.',
      Join: 'Joins the items of a list.',
      Replace: 'Replaces every occurrence of a text.',
    },
  },
  'string.fmt': 'A Go format. %v prints any value. In a pipeline every number is a float64, which %d garbles.',
  'string.convert': {
    about: 'The conversion.',
    choices: {
      ...plain('ToUpper', 'ToLower', 'ToBase64', 'FromBase64', 'ToJson'),
      ...plain('ToSha1', 'ToSha256', 'ToSha512', 'ToAdler32'),
    },
  },
  'string.trim': 'The prefix or suffix to take off.',
  'string.regexp': 'What to extract. An input that does not match fails the patch.',
  'regexp.match': 'An RE2 expression.',
  'regexp.group': 'The capture group to take. Without it, the whole match.',
  join: 'Joins a list into one string.',
  separator: 'Goes between the items.',
  'string.replace': 'Replaces every occurrence of a text.',
  'replace.search': 'The text to look for. It is not a pattern.',
  'replace.replace': 'The text to put in its place.',
  'transforms.convert': 'Changes the type of the value.',
  toType: { about: 'The type of the output.', choices: plain(...CONVERT_TYPES) },
  'convert.format': {
    about: 'How a string input is read.',
    choices: {
      none: 'As a plain value.',
      quantity: 'As a Kubernetes quantity, such as 500Mi. Only to float64.',
      json: 'As JSON. Only to object or array.',
    },
  },
}

const POLICIES: Notes = {
  policy: 'What happens when the source is missing, or the target already has a value.',
  'policy.fromFieldPath': {
    about: 'What happens when the source is missing.',
    choices: {
      Optional: 'The patch is skipped in silence. This is the default.',
      Required: 'The resource is not created until the source exists.',
    },
  },
  'policy.toFieldPath': {
    about: 'How the value meets one that the target already has.',
    choices: {
      Replace: 'Takes its place. This is the default.',
      MergeObjects: 'Merges maps. Keys that the target has keep their values.',
      MergeObjectsAppendArrays: 'As MergeObjects, and appends to lists.',
      ForceMergeObjects: 'Merges maps. The new values win.',
      ForceMergeObjectsAppendArrays: 'As ForceMergeObjects, and appends to lists.',
      MergeObject: 'Deprecated. Write MergeObjects.',
      AppendArray: 'Deprecated. Write ForceMergeObjectsAppendArrays.',
    },
  },
  mergeOptions: 'Merges the value into the target instead of replacing it.',
  keepMapValues: 'Keys that the target has keep their values.',
  appendSlice: 'Appends to a list instead of replacing it.',
}

const CHECKS: Notes = {
  readinessChecks: 'All must pass for the resource to count as ready. Without any, its Ready condition decides.',
  'readinessChecks.type': {
    about: 'What is checked.',
    choices: {
      MatchString: 'The field equals matchString.',
      MatchInteger: 'The field equals matchInteger.',
      NonEmpty: 'The field exists.',
      MatchCondition: 'A condition has the given status.',
      MatchTrue: 'The field is true.',
      MatchFalse: 'The field is false.',
      None: 'Nothing: the resource is ready as soon as it exists.',
    },
  },
  fieldPath: 'The field to check, in the resource as it stands in the cluster.',
  matchString: 'The string that the field must equal.',
  matchInteger: 'The number that the field must equal.',
  matchCondition: 'The condition that the resource must have.',
  'matchCondition.type': { about: 'The type of the condition.', choices: CONDITION_TYPES, open: true },
  'matchCondition.status': { about: 'The status that it must have, as a string.', choices: CONDITION_STATUSES },
  connectionDetails: 'Keys that this resource gives to the connection Secret of the XR.',
  'connectionDetails.name': 'The key in the Secret of the XR.',
  'connectionDetails.type': {
    about: 'Where the value comes from.',
    choices: {
      FromConnectionSecretKey: 'A key of the resource’s own connection Secret.',
      FromFieldPath: 'A field of the resource.',
      FromValue: 'The text in value.',
    },
  },
  fromConnectionSecretKey: 'The key to read in the resource’s own connection Secret.',
  'connectionDetails.fromFieldPath': 'The field to read, in the resource as it stands in the cluster.',
  'connectionDetails.value': 'A fixed value.',
}

/** What `spec.resources` and function-patch-and-transform share. */
export const PATCH_NOTES: Notes = {
  ...TRANSFORMS,
  ...POLICIES,
  ...CHECKS,
  resources: 'The resources to compose, each from a base and patches.',
  'resources.name': 'Ties the entry to its resource from one reconcile to the next. A new name makes a new resource.',
  base: { about: 'The resource before any patch.', holds: 'object' },
  patchSets: 'Named lists of patches that several resources can use.',
  'patchSets.name': 'What patchSetName calls it.',
  patches: 'Applied in order. A later one overwrites an earlier one.',
  'patches.type': {
    about: 'Where the patch reads and writes.',
    choices: {
      FromCompositeFieldPath: 'From the XR to the resource. This is the default.',
      ToCompositeFieldPath: 'From the resource in the cluster to the XR.',
      CombineFromComposite: 'Several fields of the XR into one of the resource.',
      CombineToComposite: 'Several fields of the resource into one of the XR.',
      FromEnvironmentFieldPath: 'From the environment to the resource.',
      ToEnvironmentFieldPath: 'From the resource in the cluster to the environment.',
      CombineFromEnvironment: 'Several fields of the environment into one of the resource.',
      CombineToEnvironment: 'Several fields of the resource into one of the environment.',
      PatchSet: 'Stands for the patches of the set that patchSetName names.',
    },
  },
  fromFieldPath: 'The field to read. A key with dots goes in brackets: metadata.labels[example.org/tier].',
  toFieldPath: 'The field to write. Without it, the same path as fromFieldPath. [*] writes to every item of a list.',
  patchSetName: { about: 'The entry of patchSets to use. It needs type: PatchSet.', names: 'patch-set' },
  combine: 'Makes one value of several fields. All of them must exist.',
  variables: 'The fields to read, in the order that the format takes them.',
  strategy: { about: 'How the values are combined.', choices: { string: 'Prints them with string.fmt.' } },
  'combine.string': 'The format for the string strategy.',
  'combine.string.fmt': 'A Go format with one verb for each variable, such as %s-%s.',
}

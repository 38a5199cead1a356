import { integer, listOf, mapOf, OBJECT_FIELDS, rawJson, struct, text, type Decoded } from '../input.ts'

export const TRANSFORM = struct('v1beta1.Transform', {
  type: text('v1beta1.TransformType'),
  math: struct('v1beta1.MathTransform', {
    type: text('v1beta1.MathTransformType'),
    multiply: integer(),
    clampMin: integer(),
    clampMax: integer(),
  }),
  map: mapOf(rawJson()),
  match: struct('v1beta1.MatchTransform', {
    patterns: listOf(
      struct('v1beta1.MatchTransformPattern', {
        type: text('v1beta1.MatchTransformPatternType'),
        literal: text(),
        regexp: text(),
        result: rawJson(),
      }),
    ),
    fallbackValue: rawJson(),
    fallbackTo: text('v1beta1.MatchFallbackTo'),
  }),
  string: struct('v1beta1.StringTransform', {
    type: text('v1beta1.StringTransformType'),
    fmt: text(),
    convert: text('v1beta1.StringConversionType'),
    trim: text(),
    regexp: struct('v1beta1.StringTransformRegexp', { match: text(), group: integer('int') }),
    join: struct('v1beta1.StringTransformJoin', { separator: text() }),
    replace: struct('v1beta1.StringTransformReplace', { search: text(), replace: text() }),
  }),
  convert: struct('v1beta1.ConvertTransform', {
    toType: text('v1beta1.TransformIOType'),
    format: text('v1beta1.ConvertTransformFormat'),
  }),
})

const PATCH_FIELDS = {
  type: text('v1beta1.PatchType'),
  fromFieldPath: text(),
  combine: struct('v1beta1.Combine', {
    variables: listOf(struct('v1beta1.CombineVariable', { fromFieldPath: text() })),
    strategy: text('v1beta1.CombineStrategy'),
    string: struct('v1beta1.StringCombine', { fmt: text() }),
  }),
  toFieldPath: text(),
  transforms: listOf(TRANSFORM),
  policy: struct('v1beta1.PatchPolicy', {
    fromFieldPath: text('v1beta1.FromFieldPathPolicy'),
    toFieldPath: text('v1beta1.ToFieldPathPolicy'),
  }),
}

const TEMPLATE = struct('v1beta1.ComposedTemplate', {
  name: text(),
  base: rawJson('runtime.RawExtension'),
  patches: listOf(struct('v1beta1.ComposedPatch', { ...PATCH_FIELDS, patchSetName: text() })),
  connectionDetails: listOf(
    struct('v1beta1.ConnectionDetail', {
      name: text(),
      type: text('v1beta1.ConnectionDetailType'),
      fromConnectionSecretKey: text(),
      fromFieldPath: text(),
      value: text(),
    }),
  ),
  readinessChecks: listOf(
    struct('v1beta1.ReadinessCheck', {
      type: text('v1beta1.ReadinessCheckType'),
      fieldPath: text(),
      matchString: text(),
      matchInteger: integer(),
      matchCondition: struct('v1beta1.MatchConditionReadinessCheck', {
        type: text('v1.ConditionType'),
        status: text('v1.ConditionStatus'),
      }),
    }),
  ),
})

export const INPUT = struct('v1beta1.Resources', {
  ...OBJECT_FIELDS,
  patchSets: listOf(
    struct('v1beta1.PatchSet', { name: text(), patches: listOf(struct('v1beta1.PatchSetPatch', PATCH_FIELDS)) }),
  ),
  environment: struct('v1beta1.Environment', { patches: listOf(struct('v1beta1.EnvironmentPatch', PATCH_FIELDS)) }),
  resources: listOf(TEMPLATE),
  writeConnectionSecretToRef: struct('v1beta1.WriteConnectionSecretToRef', {
    name: text(),
    namespace: text(),
    patches: listOf(struct('v1beta1.ConnectionSecretPatch', PATCH_FIELDS)),
  }),
})

export type Input = Decoded<typeof INPUT>

import { GoError, wrap } from '../../../go/error.ts'
import { put } from '../../../go/value.ts'
import { quote } from '../../../go/strconv.ts'
import { formatFieldPath, getField, parseFieldPath } from '../../../kube/fieldpath.ts'
import type { KubeObject } from '../../../kube/object.ts'
import { fixOf, setField } from '../../../kube/yaml/edit.ts'
import { inCluster, type TypeRef } from '../../../trace/place.ts'
import { fieldRange, type SourceNode } from '../../../trace/source.ts'
import type { Call, ResourceSelector, RunFunctionRequest } from '../../function.ts'
import { integer, listOf, struct, text, type Shape } from '../input.ts'
import { attempt, beginRule, RpcFailure, type RuleStep } from './steps.ts'

// environment-configs and extra-resources ask for objects in the same way: by `ref`, or by a `selector` of labels.

export const POLICY = struct('v1beta1.Policy', { resolution: text('common.ResolutionPolicy') })

interface Matcher {
  readonly type?: string
  readonly key?: string
  readonly value?: string
  readonly valueFromFieldPath?: string
  readonly fromFieldPathPolicy?: string
}

export interface Selector {
  readonly mode?: string
  readonly maxMatch?: bigint
  readonly minMatch?: bigint
  readonly sortByFieldPath?: string
  readonly matchLabels?: readonly Matcher[]
}

export interface Source {
  readonly type?: string
  readonly ref?: { readonly name?: string }
  readonly selector?: Selector
}

/** One entry of the input, with where it was written. */
export interface Entry<S extends Source = Source> {
  /** The key of its requirement. */
  readonly key: string
  readonly source: S
  readonly node: SourceNode
  readonly wanted: TypeRef & { readonly namespace?: string | undefined }
}

/** The fields of an entry whose Go type is `goType`. */
export function sourceFields(
  goType: string,
  selectorFields: Readonly<Record<string, Shape<unknown>>> = {},
): { type: Shape<string>; ref: Shape<{ readonly name?: string }>; selector: Shape<Selector> } {
  const matcher = struct(`${goType}SelectorLabelMatcher`, {
    type: text(`${goType}SelectorLabelMatcherType`),
    key: text(),
    value: text(),
    valueFromFieldPath: text(),
    fromFieldPathPolicy: text('v1beta1.FromFieldPathPolicy'),
  })
  return {
    type: text(`${goType}Type`),
    ref: struct(`${goType}Reference`, { name: text() }),
    selector: struct(`${goType}Selector`, {
      ...selectorFields,
      maxMatch: integer('uint64'),
      minMatch: integer('uint64'),
      sortByFieldPath: text(),
      matchLabels: listOf(matcher),
    }),
  }
}

export interface Dialect {
  /** What an error is wrapped in. */
  readonly context: string
  /** Whether a label with nothing to take its value from is an error, and not a crash. */
  readonly checksLabels: boolean
}

/** What to ask Crossplane for. An entry of an unknown type, or a selector left with no label, asks for nothing. */
export function requirementsOf(
  entries: readonly Entry[],
  dialect: Dialect,
  request: RunFunctionRequest,
  call: Call,
): Map<string, ResourceSelector> {
  const xr = request.observed.composite?.resource ?? {}
  const requirements = new Map<string, ResourceSelector>()
  for (const { key, source, node, wanted } of entries) {
    const { apiVersion, kind } = wanted
    const title = `Ask for ${kind} ${source.type === 'Selector' ? 'by labels' : (source.ref?.name ?? '')}`
    const step = beginRule(call.step, title.trim(), { type: 'request', apiVersion, kind }, node)
    attempt(step, dialect.context, () => {
      if (source.type === 'Selector') {
        const matchers = (source.selector ?? crash(step, node, 'selector', source.ref && 'Reference')).matchLabels ?? []
        const matchLabels: Record<string, string> = {}
        matchers.forEach((matcher, index) => {
          const value = labelValue(matcher, node.at('selector', 'matchLabels', index), { step, xr, call, dialect })
          if (value !== undefined) put(matchLabels, matcher.key ?? '', value)
        })
        if (Object.keys(matchLabels).length > 0) requirements.set(key, { ...wanted, matchLabels })
        else step.end('skipped', 'the selector has no label with a value')
      } else if (isReference(source)) {
        const { name = '' } = source.ref ?? crash(step, node, 'ref', source.selector && 'Selector')
        requirements.set(key, { ...wanted, matchName: name })
      } else ignoreType(step, node, ['Reference', 'Selector'])
    })
  }
  return requirements
}

export function isReference({ type }: Source): boolean {
  return !type || type === 'Reference'
}

interface Scope {
  readonly step: RuleStep
  readonly xr: KubeObject
  readonly call: Call
  readonly dialect: Dialect
}

function labelValue(matcher: Matcher, node: SourceNode, { step, xr, call, dialect }: Scope): string | undefined {
  const type = matcher.type || 'FromCompositeFieldPath'
  if (type !== 'Value' && type !== 'FromCompositeFieldPath') {
    ignoreType(step, node, ['FromCompositeFieldPath', 'Value'])
    return undefined
  }
  const field = type === 'Value' ? 'value' : 'valueFromFieldPath'
  const written = matcher[field]
  if (written === undefined) {
    const meant = matcher.value !== undefined ? 'Value' : matcher.valueFromFieldPath && 'FromCompositeFieldPath'
    if (!dialect.checksLabels) crash(step, node, field, meant)
    reportMissing(step, node, field, meant, 'fails')
    throw new GoError(`V${field.slice(1)} cannot be nil for type '${type}'`)
  }
  if (type === 'Value') return written
  try {
    const path = parseFieldPath(written)
    step.read(inCluster(call.xr), xr, path)
    const value = getField(xr, path)
    if (typeof value !== 'string') throw new GoError(`${formatFieldPath(path)}: not a string`)
    return value
  } catch (error) {
    const wrapped = wrap(`cannot get value from field path ${quote(written)}`, error)
    if (matcher.fromFieldPathPolicy === 'Optional') return undefined
    throw wrapped
  }
}

function ignoreType(step: RuleStep, node: SourceNode, known: readonly string[]): void {
  step.report({
    code: 'source-type-unknown',
    severity: 'warning',
    message: `The function skips this entry without a word, because its type is neither ${known.join(' nor ')}.`,
    source: fieldRange(node.at('type')),
  })
}

function reportMissing(step: RuleStep, node: SourceNode, field: string, meant: string | undefined, verb: string): void {
  const cure = meant ? `Write type: ${meant}, which is not worked out from the other fields.` : `Give it a ${field}.`
  step.report({
    code: 'source-field-missing',
    severity: 'error',
    message: `The function ${verb} on this entry, because its type calls for a ${field} and it has none. ${cure}`,
    source: node.range,
    fix: meant ? fixOf(`Set type: ${meant}`, setField(node, ['type'], meant)) : undefined,
  })
}

/** The real function follows a nil pointer, and its process ends. */
function crash(step: RuleStep, node: SourceNode, field: string, meant: string | undefined): never {
  reportMissing(step, node, field, meant, 'crashes')
  throw new RpcFailure('rpc error: code = Unavailable desc = error reading from server: EOF')
}

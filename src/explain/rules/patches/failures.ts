import { mapAt, spellPath, stringAt, valueAt } from '../../../go/path.ts'
import { goType, isList, isNumeric, type Value } from '../../../go/value.ts'
import { fixOf, insertItemBefore, renameKey } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { childrenOfKind, type Step } from '../../../trace/step.ts'
import { listNames, nearestName, showValue } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import { causeOf, type PatchPass } from '../../verdicts/passes.ts'
import { at, convertTo, directSource, labelOf, overPasses, pathOf, sourceNode, textOf } from './finding.ts'
import { readsInvented } from './status-flow.ts'

type Explanation = Omit<Diagnostic, 'severity'>

/** The type that would give a transform what it takes, when one conversion can. */
function neededType(type: string, input: Value): string | undefined {
  if (type === 'math') return typeof input === 'string' && /^-?\d+$/.test(input) ? 'int64' : undefined
  return (type === 'map' || type === 'match') && (isNumeric(input) || typeof input === 'boolean') ? 'string' : undefined
}

function sourceName(step: Step<'transform'>, lead: string): string {
  const name = directSource(step)
  return name === undefined ? '' : lead + name
}

function missingKey(step: Step<'transform'>, input: string, pass: PatchPass): Explanation {
  const { spec, node } = step.detail
  const keys = Object.keys(mapAt(spec, 'map') ?? {})
  const start = `The map has no key ${showValue(input)}${sourceName(step, ', the value of ')}.`
  const retyped = keys.find((key) => textOf(node.at('map', key).keyRange, pass.run) === input)
  if (retyped !== undefined) {
    const message = `${start} YAML reads the key ${input} as ${retyped}: put it in quotes.`
    const entry = node.at('map', retyped)
    return {
      ...at(step, entry),
      code: 'map-key-missing',
      message,
      fix: fixOf('Put the key in quotes', renameKey(entry, input)),
    }
  }
  const near = nearestName(input, keys)
  const advice = near === undefined ? 'Add it, or use a match transform with a fallback.' : `The nearest is ${near}.`
  return { ...at(step), code: 'map-key-missing', message: `${start} It has ${listNames(keys)}. ${advice}` }
}

function failedTransform(step: Step<'transform'>, pass: PatchPass): Explanation {
  const { type, input, node, spec } = step.detail
  const said = causeOf(step)
  const got = `The ${type} transform got the ${goType(input)} ${showValue(input)}${sourceName(step, ' from ')}`
  if (typeof input === 'string' && said.endsWith('is not found in map')) return missingKey(step, input, pass)
  const toType = /input type|not supported for map|to be a number/.test(said) ? neededType(type, input) : undefined
  if (toType !== undefined) {
    return {
      ...at(step),
      code: 'transform-input-type',
      message: `${got}, but it takes only ${type === 'math' ? 'numbers' : 'strings'}. Put {type: convert, convert: {toType: ${toType}}} before it.`,
      fix: fixOf(`Convert to ${toType} first`, insertItemBefore(node, convertTo(toType))),
    }
  }
  const untyped = said.endsWith("unsupported pattern type ''")
    ? ' The function has no default: give each pattern a type.'
    : ''
  const needsList = stringAt(spec, 'string', 'type') === 'Join' && !isList(input) ? ' Join takes a list.' : ''
  return { ...at(step), code: 'transform-failed', message: `${got}, and failed: ${said}.${untyped}${needsList}` }
}

/** A key whose content is all commented out is null, and a patch creates only the parents that are absent. */
function nullParentAdvice(step: Step<'patch'>): string {
  const base = step.parent?.children.find((child) => child.kind === 'base')?.detail.spec.base
  const path = pathOf(step.detail.to)
  const parent = path.map((_, length) => path.slice(0, length)).find((each) => valueAt(base, each) === null)
  return parent
    ? ` The base has ${spellPath(parent)} with no value, which is null. Remove it, or write {} after it.`
    : ''
}

function failedPatch(step: Step<'patch'>): Explanation {
  const { node, to, input } = step.detail
  const said = causeOf(step)
  if (input === undefined) {
    const source = sourceNode(step, said.startsWith('cannot parse path') ? step.reads.length : step.reads.length - 1)
    return { ...at(step, source), code: 'patch-failed', message: `This patch cannot read its source: ${said}.` }
  }
  const advice = said.startsWith('cannot expand ToFieldPath')
    ? ' A [*] writes only to fields that exist already, so give the field a value in the base.'
    : nullParentAdvice(step)
  const message = `This patch cannot write ${to}: ${said}.${advice}`
  return { ...at(step, node.at('toFieldPath')), code: 'patch-failed', message }
}

function consequence(step: Step<'patch'>): string {
  if (step.detail.holds) return `Crossplane does not apply ${labelOf(step)}.`
  return step.detail.mode === 'native' ? 'The reconcile fails.' : 'The pipeline stops, and nothing is applied.'
}

function* failedPatches(pass: PatchPass): Iterable<Diagnostic> {
  for (const step of pass.steps('patch')) {
    if (step.outcome !== 'failed') continue
    const transform = childrenOfKind(step, 'transform').find(({ outcome }) => outcome === 'failed')
    const found = transform === undefined ? failedPatch(step) : failedTransform(transform, pass)
    if (transform !== undefined && found.code !== 'transform-input-type' && readsInvented(step, pass)) {
      const message = `${found.message} Patchbay made that value up, so a real provider's may pass.`
      yield { ...found, severity: 'info', message }
    } else {
      const isForgiven = step.parent?.outcome === 'applied'
      yield isForgiven
        ? { ...found, severity: 'warning' }
        : { ...found, severity: 'error', message: `${found.message} ${consequence(step)}` }
    }
  }
}

function* failedTemplates(pass: PatchPass): Iterable<Diagnostic> {
  for (const step of [...pass.steps('base'), ...pass.steps('connection-detail')]) {
    if (step.outcome !== 'failed') continue
    const code = step.kind === 'base' ? 'base-invalid' : 'connection-detail-invalid'
    yield { ...at(step), code, severity: 'error', message: `${labelOf(step)}: ${step.message}.` }
  }
  for (const step of pass.steps('readiness')) {
    if (step.outcome !== 'failed') continue
    const isFatal = step.parent?.outcome === 'failed'
    const hopeless = step.detail.type === 'MatchInteger' && !isFatal
    const advice = hopeless ? ' The function sees every number as a float64, so MatchInteger can never pass.' : ''
    const message = `${labelOf(step)} cannot become ready, because this check fails: ${step.message}.${advice}`
    yield { ...at(step), code: 'readiness-check-failed', severity: isFatal ? 'error' : 'warning', message }
  }
}

export const rules: readonly Rule[] = [overPasses(failedPatches, failedTemplates)]

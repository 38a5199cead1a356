import { stringAt, valueAt } from '../../../go/path.ts'
import { goType, isList, type Value } from '../../../go/value.ts'
import { fixOf, insertItemBefore, replaceValue } from '../../../kube/yaml/edit.ts'
import type { Diagnostic, Fix } from '../../../trace/diagnostic.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { childrenOfKind, type Step } from '../../../trace/step.ts'
import { counted, showValue } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { at, convertTo, directSource, overPasses } from './finding.ts'
import { readsInvented } from './status-flow.ts'

/** A place where Go's `fmt` turned values into text: a Combine, or a string transform. */
interface Printing {
  readonly step: Step<'patch' | 'transform'>
  readonly format: string | undefined
  readonly formatNode: SourceNode
  readonly inputs: readonly { readonly name: string; readonly value: Value }[]
  readonly output: string
}

const COMPLAINT = /%!(?:.?\((?:[^()]|\([^()]*\)){0,200}\)|.?\()/u
const VERB = /%(?:%|[-+# 0]*\d*(?:\.\d*)?[a-zA-Z])/g

function* printings(patch: Step<'patch'>): Iterable<Printing> {
  const { type, spec, node, input, from } = patch.detail
  if (type.startsWith('Combine') && typeof input === 'string') {
    const path = ['combine', 'string', 'fmt']
    const inputs = patch.reads.map((read, index) => ({
      name: from[index]!,
      value: valueAt(read.document, read.path) ?? null,
    }))
    yield { step: patch, format: stringAt(spec, ...path), formatNode: node.at(...path), inputs, output: input }
  }
  for (const step of childrenOfKind(patch, 'transform')) {
    const { detail } = step
    if (detail.type !== 'string' || typeof detail.output !== 'string') continue
    const format =
      stringAt(detail.spec, 'string', 'type') === 'Format' ? stringAt(detail.spec, 'string', 'fmt') : undefined
    const inputs = [{ name: directSource(step) ?? 'The value', value: detail.input }]
    yield { step, format, formatNode: detail.node.at('string', 'fmt'), inputs, output: detail.output }
  }
}

function isWholeFloat(value: Value | undefined): value is number {
  return typeof value === 'number' && Number.isInteger(value)
}

/** The format with a verb that suits each value. Verbs that already do are left alone. */
function suitedFormat({ format = '', inputs }: Printing): string {
  let index = 0
  return format.replace(VERB, (verb) => {
    const value = verb === '%%' ? undefined : inputs[index++]?.value
    if (verb.endsWith('.0s')) return verb
    if (isWholeFloat(value) && /[dsv]$/.test(verb)) return `${verb.slice(0, -1).replace(/\.\d*$/, '')}.0f`
    if (value === undefined || value === null) return verb
    const fits = typeof value === 'string' ? !verb.endsWith('d') : !verb.endsWith('s') || typeof value === 'object'
    return fits ? verb : `${verb.slice(0, -1)}v`
  })
}

function remedy(printing: Printing): { advice: string; fix: Fix | undefined } {
  const { step, format, formatNode, inputs } = printing
  if (step.kind === 'transform' && isWholeFloat(inputs[0]?.value) && !/%[^a-zA-Z%]*s/.test(format ?? '')) {
    const fix = fixOf('Convert to int64 first', insertItemBefore(step.detail.node, convertTo('int64')))
    return { advice: ' Put {type: convert, convert: {toType: int64}} before this transform.', fix }
  }
  const suited = suitedFormat(printing)
  if (format === undefined || suited === format || format.includes('%[')) return { advice: '', fix: undefined }
  return {
    advice: ` Write ${showValue(suited)}.`,
    fix: fixOf('Use verbs that suit the values', replaceValue(formatNode, suited)),
  }
}

function garbled(printing: Printing, complaint: string): Omit<Diagnostic, 'severity'> {
  const { step, inputs, formatNode } = printing
  const common = { ...at(step, formatNode), code: 'format-garbled' } as const
  const culprit = inputs.find(({ value }) => /^%![a-z]/i.test(complaint) && complaint.includes(`(${goType(value)}`))
  if (culprit !== undefined) {
    const { advice, fix } = remedy(printing)
    const [verb, type] = [`%${complaint[2]}`, culprit.value === null ? 'null' : goType(culprit.value)]
    return { ...common, message: `${culprit.name} arrives as ${type}, so ${verb} printed ${complaint}.${advice}`, fix }
  }
  const count = counted(inputs.length, 'value')
  const cause = complaint.includes('EXTRA')
    ? `It has fewer verbs than its ${count}. To use none of a value, write %.0s.`
    : `It has ${count} to print. Write %% for a percent sign, and %[1]s to use a value again.`
  return { ...common, message: `The format printed ${complaint} into the result. ${cause}` }
}

function exponent(printing: Printing): Omit<Diagnostic, 'severity'> | undefined {
  const { step, inputs, output, format, formatNode } = printing
  const culprit = inputs.find(({ value }) =>
    (isList(value) ? value : [value]).some((item) => isWholeFloat(item) && Math.abs(item) >= 1e6),
  )
  const printed = culprit && /\d(?:\.\d+)?e\+\d+/.exec(output)?.[0]
  if (culprit === undefined || printed === undefined || /%[^a-zA-Z%]*[eEgG]/.test(format ?? '')) return undefined
  const { advice, fix } = remedy(printing)
  const message = `${culprit.name} arrives as float64, so ${showValue(culprit.value)} printed as ${printed}.${advice}`
  return { ...at(step, formatNode), code: 'format-exponent', message, fix }
}

function trailingSeparator({ step, output }: Printing, patch: Step<'patch'>): Omit<Diagnostic, 'severity'> | undefined {
  const { spec, node } = step.detail
  const separator =
    stringAt(spec, 'string', 'type') === 'Join' ? stringAt(spec, 'string', 'join', 'separator') : undefined
  if (patch.detail.mode === 'native' || output === '' || !separator || /^[\0-\x7f]$/.test(separator)) return undefined
  const message = `Join gave ${showValue(output)}: the function cuts only one byte of the last separator. Follow it with a TrimSuffix, or use a separator of one character.`
  return { ...at(step, node.at('string', 'join')), code: 'join-trailing-separator', message }
}

/** Go's `fmt` never fails. It writes its complaints into the text. */
function* badText(pass: PatchPass): Iterable<Diagnostic> {
  for (const patch of pass.steps('patch')) {
    const { value } = patch.detail
    if (patch.outcome !== 'applied') continue
    for (const printing of printings(patch)) {
      const isNew = !printing.inputs.some((input) => typeof input.value === 'string' && input.value.includes('%!'))
      const complaint = isNew && printing.format !== undefined ? COMPLAINT.exec(printing.output)?.[0] : undefined
      const found =
        complaint === undefined
          ? (exponent(printing) ?? trailingSeparator(printing, patch))
          : garbled(printing, complaint)
      // A later trim or regexp may cut the flaw off again, on purpose.
      const later = childrenOfKind(patch, 'transform').filter(({ id }) => id > printing.step.id)
      const isCut = later.some(({ detail }) =>
        /^(Trim|Regexp|Replace)/.test(stringAt(detail.spec, 'string', 'type') ?? ''),
      )
      if (found === undefined || (isCut && !(typeof value === 'string' && /%!|e\+\d/.test(value)))) continue
      yield { ...found, severity: found.fix !== undefined && readsInvented(patch, pass) ? 'info' : 'warning' }
    }
  }
}

export const rules: readonly Rule[] = [overPasses(badText)]

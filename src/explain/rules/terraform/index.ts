import type { FieldType } from '../../../catalog/field.ts'
import type { KindFacts, Lookup } from '../../../catalog/kind.ts'
import { listAt, spellPath, stringAt, type Path } from '../../../go/path.ts'
import { isList, isMap, isNumeric, type Value } from '../../../go/value.ts'
import { typeOf } from '../../../kube/object.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import { factsOf } from '../../../terraform/backing.ts'
import type { FindingCode } from '../../../trace/codes.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { groupOf } from '../../../trace/place.ts'
import { fieldRange } from '../../../trace/source.ts'
import { listNames, nearestName, showValue, withArticle } from '../../../trace/wording.ts'
import { documentsOf } from '../../../workspace/workspace.ts'
import type { Rule, Run } from '../../rule.ts'
import { faultsOf } from './faults.ts'
import { retype, retyped } from './fixes.ts'
import { subjectsOf, type Subject } from './subjects.ts'
import { unknownField } from './unknown-field.ts'

function typeName(type: FieldType): string {
  if ('of' in type) return `a ${type.kind} of ${type.of.kind}s`
  return withArticle(type.kind)
}

function describe(value: Value): string {
  if (isList(value) || isMap(value)) return isList(value) ? 'a list' : 'an object'
  return `the ${isNumeric(value) ? 'number' : typeof value} ${showValue(value)}`
}

/** With no pasted CRD nothing is refused here, so the resource may well look healthy. */
function refusal({ mode }: Run): string {
  const outcome = mode === 'simulate' ? 'as its CRD is not pasted' : 'as a render has no API server'
  return `so a real API server refuses the resource. Patchbay went on all the same, ${outcome}.`
}

function mistyped(run: Run, facts: KindFacts, subject: Subject, path: Path, type: FieldType, value: Value): Diagnostic {
  const cause = subject.causeOf(path)
  const right = retyped(type, value)
  const isBlock = isMap(right) || (isList(right) && isMap(right[0]))
  const advice = isBlock
    ? ' A single block is a list of one in older API versions, and an object in newer ones.'
    : right === undefined
      ? ''
      : ` Make it ${showValue(right)}.`
  return {
    code: 'mistyped-field',
    severity: 'warning',
    message: `${spellPath(path)} gets ${describe(value)}, but in ${facts.kind} ${facts.apiVersion} it is ${typeName(type)}, ${refusal(run)}${advice}`,
    source: cause.source,
    step: cause.step,
    fix: right === undefined ? undefined : retype(cause, path, right),
  }
}

function* fieldFindings(run: Run, facts: KindFacts, subject: Subject): Iterable<Diagnostic> {
  const faults = faultsOf(facts, subject.object)
  const strays = faults.flatMap((fault) => (fault.kind === 'unknown' ? [String(fault.path.at(-1))] : []))
  for (const fault of faults) {
    const { path } = fault
    const name = String(path.at(-1))
    if (fault.kind === 'unknown') yield unknownField(run, facts, subject, path, fault.siblings)
    else if (fault.kind === 'mistyped') {
      // A template's missing value has a finding of its own.
      if (fault.value !== '<no value>') yield mistyped(run, facts, subject, path, fault.type, fault.value)
    } else if (!strays.includes(name) && nearestName(name, strays) === undefined && !subject.mayGain(name)) {
      const { source, step } = subject.causeOf(path)
      const message = `${facts.kind} requires ${spellPath(path)}, and nothing sets it for ${subject.name}, ${refusal(run)}`
      yield { code: 'missing-field', severity: 'warning', message, source, step }
    }
  }
}

function kindFinding(subject: Subject, lookup: Lookup): Diagnostic | undefined {
  const { apiVersion, kind } = typeOf(subject.object)
  const note = (code: FindingCode, field: string, message: string): Diagnostic => {
    const { source, step } = subject.causeOf([field])
    return { code, severity: 'info', message, source, step }
  }
  switch (lookup.status) {
    case 'known': {
      const { deprecation, reconciledAs } = lookup.facts
      const advice = reconciledAs === undefined ? '' : ` The provider works on ${reconciledAs.apiVersion}.`
      if (deprecation === undefined) return undefined
      return note('deprecated-version', 'apiVersion', `${kind} ${apiVersion} is deprecated.${advice}`)
    }
    case 'unknown-version': {
      const { facts, versions } = lookup
      const message = `${facts.provider.release} serves ${kind} as ${listNames(versions)}, not ${apiVersion}. It is read here as ${facts.apiVersion}, and its fields are not checked.`
      return note('version-not-in-catalogue', 'apiVersion', message)
    }
    case 'unknown-kind': {
      const near = nearestName(kind, lookup.kinds)
      const lead = `The catalogue has no kind ${kind} in ${groupOf(apiVersion)}`
      if (near === undefined) {
        return note(
          'kind-not-in-catalogue',
          'kind',
          `${lead}. If your provider has it, paste its CRD to see its Terraform.`,
        )
      }
      const { node } = subject.causeOf(['kind'])
      const fix = node && fixOf(`Change to ${near}`, replaceValue(node, near))
      return { ...note('misspelt-kind', 'kind', `${lead}. Write ${near}.`), severity: 'warning', fix }
    }
    case 'unavailable':
      return note(
        'catalogue-unavailable',
        'apiVersion',
        `The catalogue could not be loaded for ${apiVersion}: ${lookup.reason}`,
      )
    default:
      return undefined
  }
}

/** Holds each pasted or composed resource against the catalogue's facts for its kind. */
function* againstCatalogue(run: Run): Iterable<Diagnostic> {
  for (const subject of subjectsOf(run)) {
    const { apiVersion, kind } = typeOf(subject.object)
    const lookup = run.catalog.loaded(apiVersion, kind)
    const aboutKind = lookup && kindFinding(subject, lookup)
    if (aboutKind !== undefined) yield aboutKind
    // An alias is of a provider whose fields differed from today's.
    if (lookup?.status === 'known' && lookup.aliasOf === undefined) yield* fieldFindings(run, lookup.facts, subject)
  }
}

/** Each kind in use whose Terraform follows from its pasted CRD alone. */
function* guessedTypes({ workspace, catalog }: Run): Iterable<Diagnostic> {
  for (const { value, source } of documentsOf(workspace, 'crd')) {
    const [group, kind = ''] = [stringAt(value, 'spec', 'group'), stringAt(value, 'spec', 'names', 'kind')]
    for (const version of listAt(value, 'spec', 'versions')) {
      const facts = factsOf(catalog.loaded(`${group}/${stringAt(version, 'name')}`, kind))
      if (!facts?.generic) continue
      yield {
        code: 'terraform-type-guessed',
        severity: 'info',
        message: `${kind} is converted from its CRD alone, which holds no Terraform names. The type ${facts.schema.type} is a guess.`,
        source: fieldRange(source.at('spec', 'names', 'kind')),
      }
    }
  }
}

export const rules: readonly Rule[] = [againstCatalogue, guessedTypes]

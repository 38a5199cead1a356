import { CLAIM_NAME_LABEL } from '../../../compose/metadata.ts'
import { spellPath, startsWith, valueAt, type Path } from '../../../go/path.ts'
import { jsonEqual } from '../../../go/value.ts'
import { label } from '../../../kube/object.ts'
import { preservesUnknown, propertiesOf, schemaAt } from '../../../kube/schema/schema.ts'
import { fixOf, replaceValue, setField } from '../../../kube/yaml/edit.ts'
import type { FindingCode } from '../../../trace/codes.ts'
import type { Diagnostic, Severity } from '../../../trace/diagnostic.ts'
import type { Step } from '../../../trace/step.ts'
import { listNames, nearestName } from '../../../trace/wording.ts'
import { documentsOf } from '../../../workspace/workspace.ts'
import type { Rule } from '../../rule.ts'
import { likelySource, missingSource, withDottedKey, type Missing } from '../../verdicts/missing.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { MACHINERY, unappliedDefault, xrdSchema, type XrdSchema } from '../xrd-defaults.ts'
import { at, overPasses, pathOf, sourceNode } from './finding.ts'
import { feedersIn, feedersOf, hasOtherAuthors, readsXr } from './status-flow.ts'

/** A patch whose source is not there. */
interface Case extends Missing {
  readonly step: Step<'patch'>
  readonly pass: PatchPass
  readonly path: Path
  /** The XRD's schema, when the source is the XR and its XRD was pasted. */
  readonly xrd: XrdSchema | undefined
}

/** A finding at the source's path, with a fix that writes `right` there. */
function found({ step, path }: Case, code: FindingCode, severity: Severity, why: string, right?: Path): Diagnostic {
  const node = sourceNode(step, step.detail.missing ?? 0)
  const text = right && spellPath(right)
  // A patch with no toFieldPath writes where it reads, and should go on writing there.
  const keepsTarget =
    step.detail.node.at('toFieldPath').exact || code === 'dotted-key'
      ? []
      : [setField(step.detail.node, ['toFieldPath'], step.detail.to)]
  return {
    ...at(step, node),
    code,
    severity,
    message: `This patch finds no ${spellPath(path)}: ${why}.${text === undefined ? '' : ` Write ${text}.`}`,
    fix: text === undefined ? undefined : fixOf(`Read ${text}`, replaceValue(node, text), ...keepsTarget),
  }
}

function dottedKey(given: Case): Diagnostic | undefined {
  const { path } = given
  const isMetadata = path[0] === 'metadata' && (path[1] === 'labels' || path[1] === 'annotations') && path.length > 3
  const right = withDottedKey(given) ?? (isMetadata ? [...path.slice(0, 2), path.slice(2).join('.')] : undefined)
  return (
    right && found(given, 'dotted-key', 'warning', 'each dot is a step down, so a key with dots needs brackets', right)
  )
}

function claimField(given: Case): Diagnostic | undefined {
  const { read, path, pass } = given
  if (!readsXr(read, pass) || read.place.ref.namespace !== undefined) return undefined
  const hasClaim = label(read.document, CLAIM_NAME_LABEL) !== undefined
  if (spellPath(path) === 'metadata.namespace') {
    const why = 'patches read the XR, which has no namespace'
    return hasClaim
      ? found(given, 'claim-field', 'warning', `${why}, and not its claim`, ['spec', 'claimRef', 'namespace'])
      : found(given, 'claim-field', 'warning', `${why}. A claim's would be in spec.claimRef.namespace`)
  }
  const onlyClaims = ['compositeDeletePolicy', 'resourceRef', ...(hasClaim ? ['writeConnectionSecretToRef'] : [])]
  if (path[0] !== 'spec' || !onlyClaims.includes(String(path[1])) || given.existing.length > 1) return undefined
  const isUsed = documentsOf(pass.run.workspace, 'xr').some(({ value }) => valueAt(value, path) !== undefined)
  return isUsed
    ? found(given, 'claim-field', 'warning', 'that field stays on the claim, and patches read the XR')
    : undefined
}

function absentParent(given: Case): Diagnostic | undefined {
  const { xrd, path, existing, step } = given
  const unapplied = unappliedDefault(xrd, path, existing.length)
  if (unapplied === undefined) return undefined
  const target = given.pass.run.timeline.documentAt(step.subject!, step.start)
  const isCovered = jsonEqual(valueAt(target, pathOf(step.detail.to)), unapplied.value)
  return { ...found(given, 'default-not-applied', isCovered ? 'info' : 'warning', unapplied.why), fix: unapplied.fix }
}

function undeclared(given: Case): Diagnostic | undefined {
  const { xrd, path } = given
  if (xrd === undefined || path[0] !== 'spec' || MACHINERY.test(String(path[1]))) return undefined
  const depth = path.findIndex((_, index) => schemaAt(xrd.schema, path.slice(0, index + 1)) === undefined)
  const parent = schemaAt(xrd.schema, path.slice(0, depth))
  if (depth < 1 || preservesUnknown(parent) || parent?.additionalProperties === true) return undefined
  const keys = Object.keys(propertiesOf(parent) ?? {})
  const near = nearestName(String(path[depth]), keys)
  const right = likelySource(given) ?? (near === undefined ? undefined : path.with(depth, near))
  const others = right === undefined && keys.length > 0 ? `. It declares ${listNames(keys)} there` : ''
  const why = `the XRD does not declare ${spellPath(path.slice(0, depth + 1))}, so no XR can have it${others}`
  return found(given, 'source-undeclared', 'warning', why, right)
}

function unwrittenStatus(given: Case): Diagnostic | undefined {
  const { read, path, pass } = given
  if (!readsXr(read, pass) || path[0] !== 'status' || MACHINERY.test(String(path[1]))) return undefined
  if (feedersOf(pass, path).length > 0 || hasOtherAuthors(pass)) return undefined
  const written = feedersIn(pass).filter(({ to }) => startsWith(to, ['status']))
  const near = nearestName(
    spellPath(path),
    written.map(({ to }) => spellPath(to)),
  )
  const why = "no patch writes that field of the XR's status"
  return found(given, 'status-never-written', 'warning', why, near === undefined ? undefined : pathOf(near))
}

function slip(given: Case): Diagnostic | undefined {
  const { xrd, path, pass, read } = given
  const isKnown = schemaAt(xrd?.schema, path) !== undefined || (readsXr(read, pass) && path[0] === 'status')
  const likely = isKnown || path[0] === 'metadata' ? undefined : likelySource(given)
  // With no schema to say so, only a field that no other patch reads can be taken for the one that was meant.
  if (
    likely === undefined ||
    pass.steps('patch').some(({ reads }) => reads.some((each) => jsonEqual(each.path, likely)))
  ) {
    return undefined
  }
  const severity = path[0] === 'status' ? 'info' : 'warning'
  return found(given, 'source-misspelt', severity, `the nearest field is ${spellPath(likely)}`, likely)
}

const CAUSES = [dottedKey, claimField, absentParent, undeclared, unwrittenStatus, slip]

/** Why a source is absent, where that is a mistake. An optional field that is simply not set gets only a verdict. */
function explainAbsence(step: Step<'patch'>, pass: PatchPass, schema: Case['xrd']): Diagnostic | undefined {
  const missing = missingSource(step)
  if (missing === undefined) return undefined
  const xrd = readsXr(missing.read, pass) ? schema : undefined
  const given = { ...missing, step, pass, xrd, path: missing.read.path }
  return CAUSES.reduce((first: Diagnostic | undefined, cause) => first ?? cause(given), undefined)
}

function absentSources(pass: PatchPass): Diagnostic[] {
  const schema = xrdSchema(pass.run.workspace, pass.xr.ref)
  return pass.steps('patch').flatMap((step) => explainAbsence(step, pass, schema) ?? [])
}

export const rules: readonly Rule[] = [overPasses(absentSources)]

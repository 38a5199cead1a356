import { groupBy } from '../../../go/group-by.ts'
import { spellPath, stringAt, valueAt, type Path } from '../../../go/path.ts'
import { goType, isNumeric } from '../../../go/value.ts'
import { appendItem, fixOf, setField } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { Step } from '../../../trace/step.ts'
import { showValue } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { at, convertTo, labelOf, overPasses, pathOf } from './finding.ts'

/** Maps of strings, whose keys often have dots. */
const STRING_MAP =
  /(^|\.)(metadata\.(labels|annotations)|matchLabels|(for|init)Provider\.(tags|labels)|manifest\.(data|stringData))$|^(data|stringData)$/

/** How many segments of a path lead to a map of strings, or -1. */
function stringMapDepth(path: Path): number {
  return path.findIndex((_, depth) => STRING_MAP.test(spellPath(path.slice(0, depth))))
}

function dottedTarget(step: Step<'patch'>): Diagnostic | undefined {
  const { node, to } = step.detail
  if (!/(labels|annotations|tags|data)\.[^.]+\./i.test(to)) return undefined
  const path = pathOf(to)
  const depth = stringMapDepth(path)
  const rest = path.slice(depth)
  if (depth < 0 || rest.length < 2 || rest.some((segment) => typeof segment === 'number' || segment === '*'))
    return undefined
  // With no toFieldPath the source has the same fault, and its finding mends both.
  if (!node.at('toFieldPath').exact) return undefined
  const right = spellPath([...path.slice(0, depth), rest.join('.')])
  const message = `${to} makes nested maps under ${spellPath(path.slice(0, depth))}, which holds only strings: each dot is a step down. Write ${right}.`
  const fix = fixOf(`Write to ${right}`, setField(node, ['toFieldPath'], right))
  return { ...at(step, node.at('toFieldPath')), code: 'dotted-key', severity: 'warning', message, fix }
}

function labelOfWrongType(step: Step<'patch'>): Diagnostic | undefined {
  const write = step.writes[0]
  const path = write?.paths?.[0] ?? []
  const [value, field] = [valueAt(write?.after, path), path[1]]
  const isMetadata = path.length === 3 && path[0] === 'metadata' && (field === 'labels' || field === 'annotations')
  if (!isMetadata || write?.place.resource === undefined || !(isNumeric(value) || typeof value === 'boolean'))
    return undefined
  return {
    ...at(step),
    code: 'label-not-a-string',
    severity: 'warning',
    message: `${spellPath(path)} gets the ${goType(value)} ${showValue(value)}. One value that is no string makes Crossplane drop all the ${field} of ${labelOf(step)} but its own. Convert it to a string.`,
    fix: fixOf('Convert to string', appendItem(step.detail.node, ['transforms'], convertTo('string'))),
  }
}

function badTargets(pass: PatchPass): Diagnostic[] {
  return pass.steps('patch').flatMap((step) => dottedTarget(step) ?? labelOfWrongType(step) ?? [])
}

/** Native mode takes a resource's name and namespace from patches alone. */
function* ignoredNames(pass: PatchPass): Iterable<Diagnostic> {
  for (const step of pass.steps('base')) {
    const { mode, spec, node, patches } = step.detail
    for (const key of mode === 'native' ? ['name', 'namespace'] : []) {
      const value = stringAt(spec, 'base', 'metadata', key)
      const isPatched = patches.some(
        (patch) => (stringAt(patch.spec, 'toFieldPath') ?? stringAt(patch.spec, 'fromFieldPath')) === `metadata.${key}`,
      )
      if (!value || isPatched) continue
      const message = `spec.resources mode discards metadata.${key} in a base, so ${labelOf(step)} does not get the ${key} ${showValue(value)}. Set it with a patch.`
      yield { ...at(step, node.at('base', 'metadata', key)), code: 'write-discarded', severity: 'warning', message }
    }
  }
}

/** The function accepts two templates of one name, where native mode refuses them. */
function* duplicateNames(pass: PatchPass): Iterable<Diagnostic> {
  const bases = pass.steps('base').filter(({ detail }) => detail.mode === 'function' && detail.spec.base !== undefined)
  for (const [, ...repeats] of groupBy(bases, (step) => `${step.parent?.parent?.id} ${labelOf(step)}`).values()) {
    for (const step of repeats) {
      const message = `An earlier entry is also named ${labelOf(step)}. This one replaces it, so only one resource is made. Give each its own name.`
      yield { ...at(step, step.detail.node.at('name')), code: 'duplicate-template-name', severity: 'warning', message }
    }
  }
}

export const rules: readonly Rule[] = [overPasses(badTargets, ignoredNames, duplicateNames)]

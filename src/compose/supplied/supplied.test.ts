import { describe, expect, it } from 'vitest'
import { sourceOf } from '../../explain/origin.ts'
import { conditionOf } from '../../kube/conditions.ts'
import { nameOf } from '../../kube/object.ts'
import { inDesired } from '../../trace/place.ts'
import { stepsOfKind } from '../../trace/step.ts'
import type { Role } from '../../workspace/workspace.ts'
import type { FunctionRunner } from '../control.ts'
import {
  API,
  AUTO_READY,
  composition,
  CUSTOM,
  object,
  observed,
  patchStep,
  rendered,
  scenario,
  simulated,
  thing,
  workspace,
} from '../testing/pipelines.ts'
import { functionOutputDocument } from './document.ts'
import { contextDocument, resultDocument, writePrinted } from './printed-form.ts'
import { recipeFor } from './recipe.ts'

const APP = object('App', 'demo', { spec: {} })
const MIXED = composition([patchStep(thing('a')), CUSTOM, AUTO_READY])

/** Stands for the real function: it adds a resource, a status, a condition, a result and a context key. */
function making(size: string): FunctionRunner {
  return async (_name, { desired }, { isBuiltIn }) =>
    isBuiltIn
      ? undefined
      : {
          desired: {
            composite: { resource: { status: { size } } },
            resources: new Map([
              ...desired.resources,
              ['b', { resource: { apiVersion: API, kind: 'Part', spec: { size } }, ready: true }],
            ]),
          },
          context: { key: size },
          conditions: [{ type: 'Made', status: 'True', reason: 'Done' }],
          results: [{ severity: 'Normal', message: 'made b' }],
        }
}

/** Follows the recipe as a user would, and gives what the command prints. */
async function followRecipe(size: string): Promise<string> {
  const { run } = await rendered(workspace(APP, MIXED))
  const { files } = recipeFor(stepsOfKind(run.trace, 'function')[1]!, run.workspace)
  const withRoles = files.map((file) => ({ ...file, role: file.name.split('.')[0] as Role }))
  const { composite, composed, results, context } = await rendered(withRoles, { runner: making(size) })
  return writePrinted([
    composite!,
    ...Object.values(composed),
    ...results.map(resultDocument),
    contextDocument(context!),
  ])
}

describe('a step that cannot be run', () => {
  it('keeps the XR unready, lets the other steps go on and deletes nothing', async () => {
    const { composite, composed, run, alarms } = await rendered(workspace(APP, MIXED, observed('a'), observed('b')))
    expect(conditionOf(composite, 'Ready')).toMatchObject({
      status: 'False',
      message: 'Patchbay did not run pipeline steps: custom',
    })
    expect([Object.keys(composed), stepsOfKind(run.trace, 'collect'), alarms]).toEqual([
      ['a'],
      [],
      ['function-not-run'],
    ])
  })

  it('is no reason to blame a later step that needs its output', async () => {
    const { error, alarms } = await rendered(workspace(APP, composition([CUSTOM, patchStep({ name: 'b' })])))
    expect([error, alarms]).toEqual([undefined, ['function-not-run']])
  })

  it('has a recipe that ends the pipeline there', async () => {
    const { run } = await rendered(workspace(APP, MIXED, observed('a')))
    const recipe = recipeFor(stepsOfKind(run.trace, 'function')[1]!, run.workspace)
    expect(recipe.command).toBe(
      'crossplane composition render xr.yaml composition.yaml functions.yaml --observed-resources observed.yaml --include-function-results --include-context',
    )
    expect(recipe.files.map(({ text }) => text).join('')).not.toContain('auto-ready')
    expect(recipe.unknownPackages).toEqual(['function-kcl'])
  })
})

describe('supplied output', () => {
  it('gives what the real function would have', async () => {
    const output = functionOutputDocument({ step: 'custom', output: await followRecipe('big') })
    const supplied = await rendered(workspace(APP, MIXED, output))
    const real = await rendered(workspace(APP, MIXED), { runner: making('big') })
    for (const part of ['composite', 'composed', 'results', 'context'] as const)
      expect(supplied[part]).toEqual(real[part])
    expect(supplied.alarms).toEqual([])
    expect(stepsOfKind(supplied.run.trace, 'function').map(({ fidelity }) => fidelity)).toEqual([
      'exact',
      'supplied',
      'exact',
    ])
  })

  it('leads each field back to its line in the paste', async () => {
    const files = workspace(APP, MIXED, functionOutputDocument({ step: 'custom', output: await followRecipe('big') }))
    const { run } = await rendered(files)
    const range = sourceOf(run.timeline, inDesired({ apiVersion: API, kind: 'App', name: 'demo' }, 'b'), [
      'spec',
      'size',
    ])
    expect(files[0]!.text.slice(range!.start - 6, range!.end)).toBe('size: big')
  })

  it('changes from a round on, for an XR with another UID', async () => {
    const first = functionOutputDocument({ step: 'custom', output: await followRecipe('small') })
    const later = functionOutputDocument({ step: 'custom', fromRound: 2, output: await followRecipe('big') })
    const { all, run, phases } = await simulated(workspace(later, APP, MIXED, first, scenario([])))
    const sizes = stepsOfKind(run.trace, 'apply').flatMap(({ detail }) =>
      detail.name === 'b' ? [detail.object.spec] : [],
    )
    expect(sizes.slice(0, 2)).toEqual([{ size: 'small' }, { size: 'big' }])
    expect(all('Part').map(nameOf)).toEqual([expect.stringMatching(/^demo-/)])
    expect(phases[0]?.verdict).toBe('settled')
  })

  it('warns of a round that never comes', async () => {
    const late = functionOutputDocument({ step: 'custom', fromRound: 9, output: await followRecipe('big') })
    const { finding } = await simulated(workspace(APP, MIXED, late, scenario([])))
    expect(finding('supplied-output-unused').marked).toBe('fromRound: 9')
  })

  it.each([
    [{ step: 'custom', output: 'kind: Other\napiVersion: a/v1\n' }, 'Other'],
    [{ step: 'custom', output: 'just words\n' }, 'output'],
    [{ step: 'custon', output: '' }, 'step: custon'],
    [{ step: 'custom', fromRound: 0, output: `apiVersion: ${API}\nkind: App\n` }, 'fromRound: 0'],
  ])('refuses %j at its line', async (fields, marked) => {
    const { finding } = await rendered(workspace(APP, MIXED, functionOutputDocument(fields)))
    expect(finding('supplied-output-invalid').marked).toBe(marked)
  })
})

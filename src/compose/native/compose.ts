import { mapAt } from '../../go/path.ts'
import { within } from '../../go/within.ts'
import type { KubeObject } from '../../kube/object.ts'
import { inCluster, inDesired } from '../../trace/place.ts'
import type { Document } from '../../workspace/workspace.ts'
import type { Composer, Pass } from '../composer.ts'
import { MANAGER } from '../control.ts'
import { withResourceRefs } from '../machinery.ts'
import { withMetadata } from '../metadata.ts'
import { loadDialect, writtenPatches, type Dialect } from '../patches/dialect.ts'
import type { ResourcesSpec } from '../patches/spec.ts'
import { prepareTemplates, type Template } from '../patches/templates.ts'
import { applyResource } from './apply.ts'
import { associate } from './associate.ts'
import { mergeWithLive } from './live-merge.ts'
import { readBack } from './read-back.ts'
import { renderResource, type Rendered } from './render.ts'

interface Program {
  readonly dialect: Dialect
  readonly templates: readonly Template[]
}

const UPDATE_FAILED = 'cannot update composite resource'

const programs = new WeakMap<Document, Program>()

async function loadProgram(composition: Document): Promise<Program> {
  let program = programs.get(composition)
  if (program === undefined) {
    const spec = mapAt(composition.value, 'spec') as ResourcesSpec
    const templates = within('cannot inline Composition patch sets', () =>
      prepareTemplates(spec, composition.source.at('spec')),
    )
    program = { templates, dialect: await loadDialect('native', writtenPatches(spec)) }
    programs.set(composition, program)
  }
  return program
}

/** The references are stored before anything is created, so that nothing can leak. Patches to the XR start from there. */
async function storeReferences(resources: readonly Rendered[], pass: Pass): Promise<void> {
  const step = pass.step.begin('write-back', 'Store the references', null)
  pass.xr = withResourceRefs(
    pass,
    resources.map(({ ref }) => ref),
  )
  pass.xr = await within(UPDATE_FAILED, () => pass.control.store.update(pass.xr, { manager: MANAGER, step }))
  step.read(inCluster(pass.ref), pass.xr)
  step.write(inDesired(pass.ref), undefined, pass.xr)
}

/** Stores what patches wrote outside the XR's status. Being a merge patch, it also removes the XR's nulls. */
async function storeXr(live: KubeObject, templates: readonly Template[], pass: Pass): Promise<void> {
  const step = pass.step.begin('write-back', 'Store the XR', null)
  const patches = templates.flatMap((template) => template.patches).filter(({ route }) => route.to === 'composite')
  step.read(inDesired(pass.ref), pass.xr)
  await within(UPDATE_FAILED, () => {
    const patch = withMetadata(mergeWithLive(pass.xr, live, patches), 'managedFields', undefined)
    return within('cannot patch object', () => pass.control.store.patch(pass.ref, patch, { manager: MANAGER, step }))
  })
}

/** Crossplane 1.20's composer for `spec.resources`. It takes a Composition that `admit` has accepted. */
export const compose: Composer = async (pass, composition) => {
  const { templates, dialect } = await loadProgram(composition)
  const slots = await within('cannot associate composed resources with Composition resource templates', () =>
    associate(templates, pass),
  )
  const rendered = slots.map((slot) => renderResource(slot, pass, dialect))
  await storeReferences(rendered, pass)
  const live = pass.xr
  const stored: (KubeObject | undefined)[] = []
  for (const resource of rendered) stored.push(await applyResource(resource, pass))
  const observations = stored.map((object, index) => object && readBack(rendered[index]!, object, pass, dialect))
  await storeXr(live, templates, pass)
  return {
    resources: observations.map((seen, index) => ({
      name: rendered[index]!.label,
      ready: seen?.ready ?? false,
      synced: seen !== undefined,
    })),
    connectionDetails: Object.fromEntries(
      observations.flatMap((seen) => Object.entries(seen?.connectionDetails ?? {})),
    ),
  }
}

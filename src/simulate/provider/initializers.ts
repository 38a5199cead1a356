import { mapAt, stringAt, withValueAt } from '../../go/path.ts'
import { annotation, EXTERNAL_NAME, withAnnotation } from '../../kube/object.ts'
import { typeKey } from '../../trace/place.ts'
import type { Pass } from './pass.ts'

const TAGS = ['spec', 'forProvider', 'tags']

/** Runs a kind's initializers. Each saves its work at once. */
export async function initialize(pass: Pass): Promise<void> {
  const { facts, type } = pass.kind
  if (facts.defaultTags && !pass.policy.observeOnly) await addDefaultTags(pass)
  if (type.model?.password !== undefined) {
    const { generatePassword } = await import('./password.ts')
    await generatePassword(pass, type.model.password)
  }
  if (facts.nameInitializer && !annotation(pass.object, EXTERNAL_NAME)) {
    const step = pass.step.begin('initialize', 'Use the name as the external name', null)
    step.read(pass.place, pass.object, ['metadata', 'name'])
    await pass.save(withAnnotation(pass.object, EXTERNAL_NAME, pass.ref.name), step)
  }
}

async function addDefaultTags(pass: Pass): Promise<void> {
  const tags = mapAt(pass.object, ...TAGS)
  const defaults = {
    'crossplane-kind': typeKey(pass.ref).toLowerCase(),
    'crossplane-name': pass.ref.name,
    'crossplane-providerconfig': stringAt(pass.object, 'spec', 'providerConfigRef', 'name') ?? 'default',
  }
  if (Object.entries(defaults).every(([key, value]) => tags?.[key] === value)) return
  const step = pass.step.begin('initialize', "Add Crossplane's tags", null)
  await pass.save(withValueAt(pass.object, TAGS, { ...tags, ...defaults }), step)
}

import { expect, it } from 'vitest'
import { nestedAttributes } from '../../../catalog/attribute.ts'
import { Catalog } from '../../../catalog/catalog.ts'
import { PRESETS } from '../../../catalog/presets/presets.ts'
import { loadBundledPack } from '../../../engine/bundled-packs.ts'
import { cloudTypeOf } from './index.ts'

const catalog = new Catalog(loadBundledPack)
const services = Object.values(import.meta.glob(['./aws-*.ts', './azure.ts'], { eager: true, import: 'service' }))

async function has(type, path) {
  let attributes = (await catalog.lookupType(type))?.schema.attributes
  return path.split('.').every((name) => {
    const attribute = attributes?.get(name)
    attributes = attribute && nestedAttributes(attribute.type)
    return attribute !== undefined
  })
}

async function served(type) {
  const facts = await catalog.lookupType(type)
  return facts && cloudTypeOf(facts, [])
}

it('every model is reached, and names only attributes of its type', async () => {
  const faults = []
  for (const [type, model] of services.flatMap(({ models }) => Object.entries(models))) {
    if ((await served(type))?.model !== model) faults.push(type)
    const paths = [
      ...Object.keys({ ...model.values, ...model.injected }),
      ...Object.values(model.connection ?? {}),
      ...(model.nulls ?? []),
    ]
    // EC2 models are all offered an ARN and an owner, which not every type has.
    for (const path of paths)
      if (!/^(arn|owner_id)$/.test(path) && !(await has(type, path))) faults.push(`${type}.${path}`)
  }
  expect(faults).toEqual([])
})

it('every shared attribute is known to both its sides', async () => {
  const faults = []
  for (const row of services.flatMap(({ sharing }) => sharing ?? [])) {
    const sides = [
      [row.parent, row.attribute],
      [row.parent, row.parentKey ?? row.attribute],
      [row.child, row.by],
      [row.child, typeof row.share === 'string' ? row.share : row.by],
    ]
    for (const [type, name] of sides) {
      if (!(await has(type, name)) || !(await served(type)).sharing.includes(row)) faults.push(`${type}.${name}`)
    }
  }
  expect(faults).toEqual([])
})

it('nothing else in the provider, the cloud or their findings names a type or a preset', () => {
  const sources = import.meta.glob(
    ['../*.ts', '../../provider/*.ts', '../../../explain/rules/provider/*.ts', '!**/*.test.ts'],
    { eager: true, query: '?raw', import: 'default' },
  )
  const naming = Object.entries(sources).filter(
    ([, text]) => /\b(aws|google|azurerm)_/.test(text) || Object.keys(PRESETS).some((name) => text.includes(name)),
  )
  expect(Object.keys(sources).length).toBeGreaterThan(30)
  expect(naming.map(([file]) => file)).toEqual([])
})

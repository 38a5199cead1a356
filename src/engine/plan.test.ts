import { expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from './bundled-packs.ts'
import { plan } from './plan.ts'

const STATE = { id: 'subnet-1', vpc_id: 'a', tags: { a: '1' }, tags_all: { a: '1' } }

const planned = (config, lifecycle) =>
  plan({ type: 'aws_subnet', config: { vpc_id: 'a', ...config, lifecycle }, state: STATE }, BUNDLED_SETTINGS)

test('create_before_destroy turns a replacement round', async () => {
  expect((await planned({ vpc_id: 'b' }, { create_before_destroy: true })).actions).toEqual(['create', 'delete'])
})

test('ignore_changes must name attributes, and takes a map key only in brackets', async () => {
  const ignoring = (entry) => planned({ tags: { a: '2' } }, { ignore_changes: [entry] })
  expect((await ignoring('tag')).diagnostics).toMatchObject([{ summary: 'Unsupported attribute' }])
  expect((await ignoring('tags["a"]')).actions).toEqual(['no-op'])
  expect((await ignoring('tags.a')).actions).toEqual(['update'])
})

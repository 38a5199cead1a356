import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { UNKNOWN } from './msgpack.ts'
import { Plugin } from './plugin.ts'

const folder = mkdtempSync(join(tmpdir(), 'plugin-'))

function pluginThatRuns(name, command) {
  const binary = join(folder, name)
  writeFileSync(binary, `#!/bin/sh\n${command}\n`, { mode: 0o755 })
  return new Plugin({ binary, environment: {}, configuration: {} })
}

const program = join(import.meta.dirname, '../testing/fake-provider.ts')
const plugin = pluginThatRuns('fake', `exec '${process.execPath}' --import tsx '${program}' '${folder}'/$$`)

afterAll(() => {
  plugin.stop()
  rmSync(folder, { recursive: true })
})

test('plans and validates', async () => {
  const config = { name: UNKNOWN, size: 2 }
  expect(await plugin.plan('machine', null, config)).toEqual({ planned: config, replaced: ['disk.kind'], sdk: true })
  expect(await plugin.validate('machine', config)).toEqual([{ summary: 'an error', detail: 'why' }])
})

test('a crash loses one answer, and the provider is started again', async () => {
  expect(await plugin.plan('crash', null, {})).toBeUndefined()
  expect(plugin.crashes).toBe(1)
  expect(await plugin.plan('machine', null, {})).toMatchObject({ planned: {} })
})

test('a program that is no provider is refused', async () => {
  await expect(pluginThatRuns('other', 'exit 1').validate('machine', {})).rejects.toThrow(
    'did not start as a Terraform',
  )
})

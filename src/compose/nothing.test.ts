import { expect, it } from 'vitest'
import { render } from '../index.ts'
import { app, composition, disk, object, play, string, xrd } from '../simulate/testing/workspace.ts'
import { workspace } from './testing/pipelines.ts'

it('offers an XR for an XRD alone', async () => {
  const alone = await play(xrd(object({ size: string }, { required: ['size'] })))
  expect(alone.alarms).toEqual(['composition-missing'])
  expect((await alone.afterFix('composition-missing')).all('App')).toMatchObject([{ spec: { size: 'example' } }])
})

it('says when only the missing XRD could make an object a claim', async () => {
  const documents = [{ ...app({}), kind: 'Storefront' }, composition(disk('data'))]
  expect((await play(...documents)).finding('composite-type-mismatch').message).toContain('paste the XRD too')
  expect((await render(workspace(...documents))).findings).toContainEqual(
    expect.objectContaining({ code: 'claim-assumed', severity: 'info', line: 2 }),
  )
})

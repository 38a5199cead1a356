import { describe, expect, it } from 'vitest'
import { composition, legacyXrd, patchStep, templateStep, thing, workspace } from '../../compose/testing/pipelines.ts'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { readWorkspace } from '../read.ts'
import { documentsOf } from '../workspace.ts'
import { exampleXrFix } from './xr.ts'

function generated(...documents) {
  const read = readWorkspace(workspace(...documents), readYaml)
  const { edits } = exampleXrFix(read.documents[0], read)
  return documentsOf(readWorkspace(applyEdits(read.files, edits), readYaml), 'xr')[0].value
}

const patches = [
  { fromFieldPath: 'spec.region' },
  { fromFieldPath: 'spec.db.size', transforms: [{ type: 'map', map: { small: 'a' } }] },
  { type: 'CombineFromComposite', combine: { variables: [{ fromFieldPath: 'spec.zones[1]' }] } },
  { type: 'ToCompositeFieldPath', fromFieldPath: 'spec.forProvider.id' },
  { fromFieldPath: 'spec.claimRef.name' },
  { fromFieldPath: 'spec..broken' },
]
const PATCHED = composition([patchStep(thing('a', {}, { patches }))])

describe('an example XR', () => {
  it('has what the patches read', () => {
    expect(generated(PATCHED).spec).toEqual({
      region: 'us-east-1',
      db: { size: 'small' },
      zones: ['example', 'example'],
    })
  })

  it('has what a template reads, through its variables', () => {
    const text =
      '{{ $xr := .observed.composite.resource }}{{ $p := $xr.spec.p }}{{ $p.name }}{{ range $i, $u := $.observed.composite.resource.spec.users }}{{ $u.id }}{{ end }}{{ range $t := $xr.spec.tags }}{{ $t }}{{ end }}'
    expect(generated(composition([templateStep(text)])).spec).toEqual({
      p: { name: 'example' },
      users: [{ id: 'example' }],
      tags: [],
    })
  })

  it('follows the XRD', () => {
    const properties = {
      count: { type: 'integer', minimum: 3n },
      tier: { type: 'string', enum: ['gold'] },
      region: { type: 'string', default: 'north' },
      unused: { type: 'string' },
      zones: { type: 'array', items: { type: 'boolean' } },
    }
    const spec = { type: 'object', required: ['count', 'tier'], properties }
    const versions = [{ name: 'v1', schema: { openAPIV3Schema: { properties: { spec } } } }]
    const xr = generated(PATCHED, { ...legacyXrd({ versions }), apiVersion: 'apiextensions.crossplane.io/v2' })
    expect([xr.metadata.namespace, xr.spec]).toEqual(['default', { count: 3n, tier: 'gold', zones: [false, false] }])
  })
})

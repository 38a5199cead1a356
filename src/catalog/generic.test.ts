import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { loadBundledPack } from '../engine/bundled-packs.ts'
import { Catalog } from './catalog.ts'
import { known } from './testing/known.ts'

const crd = (initProvider) =>
  parse(`
spec:
  group: repo.forge.example.org
  scope: Namespaced
  names: {kind: DeployKey, categories: [crossplane, managed, forge]}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            x-kubernetes-validations: [{message: spec.forProvider.readOnly is a required parameter}]
            properties:
              ${initProvider}
              forProvider:
                properties:
                  readOnly: {type: boolean}
                  teamIds: {type: array, items: {type: string}}
                  teamRefs: {description: References to Team in org to populate teamIds.}
                  teamSelector: {type: object}
                  login:
                    type: object
                    properties:
                      tokenSecretRef: {type: object, properties: {name: {}, key: {}}}
          status:
            properties:
              atProvider: {properties: {etag: {type: string}}}
`)
const API_VERSION = 'repo.forge.example.org/v1'

test("a pasted CRD of Upjet's gives generic facts", async () => {
  const facts = await known(new Catalog(loadBundledPack, { crds: [crd('initProvider: {}')] }), API_VERSION, 'DeployKey')
  expect(facts).toMatchObject({
    generic: true,
    namespaced: true,
    schema: { type: 'forge_repo_deploy_key' },
    requiredParameters: ['readOnly'],
    sensitivePaths: { 'login[*].token': 'login.tokenSecretRef' },
    externalName: { strategy: 'unknown' },
  })
  expect([...facts.forProvider.keys()]).toEqual(['login', 'readOnly', 'teamIds'])
  expect(facts.forProvider.get('teamIds').reference).toMatchObject({
    refName: 'teamRefs',
    apiVersion: 'org.forge.example.org/v1',
    kind: 'Team',
  })
  const { attributes } = facts.schema
  expect(attributes.get('login')).toMatchObject({ block: true, maxItems: 1, type: { kind: 'list' } })
  expect(attributes.get('read_only')).toMatchObject({ required: undefined, forceNew: undefined })
  expect(attributes.get('etag')).toMatchObject({ computed: true, optional: false })
})

test.each([[crd('')], [{ spec: { group: 'repo.forge.example.org', names: { kind: 'DeployKey' }, versions: [7] } }]])(
  'another CRD does not',
  async (other) => {
    const catalog = new Catalog(loadBundledPack, { crds: [other] })
    expect(await catalog.lookup(API_VERSION, 'DeployKey')).toEqual({ status: 'not-terraform' })
  },
)

import type { Extractor } from '../../../src/catalog/field.ts'
import type { Formula } from '../../../src/catalog/formula.ts'
import { EXTERNAL_NAME, part } from './formulas.ts'

const ID: Formula = { get: 'observation.id' }
const observed = (path: string): Extractor => ({ kind: 'observation', path })
const computed = (when: Formula, use: Formula): Extractor => ({ kind: 'formula', formula: { when, use } })

/** The providers' extractor functions, by name. */
const EXTRACTORS: Readonly<Record<string, Extractor>> = {
  ExtractResourceID: observed('id'),
  TerraformID: observed('id'),
  ARNExtractor: observed('arn'),
  FunctionInvokeARN: observed('invoke_arn'),
  SelfLinkExtractor: observed('self_link'),
  InstanceGroupExtractor: observed('instance_group'),
  ExtractResourceLocation: observed('location'),
  ExtractProjectID: computed(ID, { trim: ID, prefix: 'projects/' }),
  ExtractFolderID: computed(ID, { trim: ID, prefix: 'folders/' }),
  IntegrationIDPrefixed: computed(EXTERNAL_NAME, ['integrations/', EXTERNAL_NAME]),
  ExternalNameIfClusterActive: computed({ equal: [{ get: 'observation.status' }, 'ACTIVE'] }, EXTERNAL_NAME),
  ExtractAccountContainerEndpoint: computed(ID, [
    'https://',
    part(ID, '/', -5),
    '.blob.core.windows.net/',
    part(ID, '/', -1),
  ]),
}

/** Reads a call such as `example.org/resource.ExtractParamPath("arn",true)`. */
export function extractorOf(call: string | undefined): Extractor {
  if (call === undefined) return { kind: 'externalName' }
  const [, path, observation] = /ExtractParamPath\("(.*)", ?(true|false)\)$/.exec(call) ?? []
  if (path !== undefined) return { kind: observation === 'true' ? 'observation' : 'parameter', path }
  const name = /(\w+)\(.*\)$/.exec(call)?.[1] ?? call
  return EXTRACTORS[name] ?? { kind: 'unknown', name }
}

import { readBase64 } from '../../../../go/base64.ts'
import { mapAt, valueAt, type Path } from '../../../../go/path.ts'
import {
  fn,
  recovering,
  type Context,
  type Functions,
  type TemplateFunction,
} from '../../../../go/template/function.ts'
import { Bytes, NIL_DICT, NIL_LIST, type Dict } from '../../../../go/template/values.ts'
import { Typed, type Operand } from '../../../../go/typed.ts'
import { isList, isMap, type ValueMap } from '../../../../go/value.ts'
import { parseFieldPath } from '../../../../kube/fieldpath.ts'
import { EXTRA_RESOURCES_KEY } from '../../context-keys.ts'

// The helpers that pick a part out of the request. Each gives a nil map or list for what is not there.

/** Names are pasted into a field path, so one such as `0` or `a]b` finds nothing. */
function pathOf(text: string): Path {
  return recovering(
    () => parseFieldPath(text),
    () => [text],
  )
}

function pick(request: Dict, path: Path, nil: Typed, { copy, budget }: Context): Operand {
  budget.spend(10)
  const found = valueAt(request as ValueMap, path)
  return found !== undefined && (nil === NIL_LIST ? isList(found) : isMap(found)) ? copy(found) : nil
}

function byName(nil: Typed, locate: (name: string, request: ValueMap) => Path): TemplateFunction {
  return fn(
    'request dict, name string',
    (request, name, context) => pick(request, locate(name, request as ValueMap), nil, context),
    {
      selects: ([request, name]) => ({ from: 0, path: locate(name as string, request as ValueMap) }),
    },
  )
}

const COMPOSITE = ['observed', 'composite', 'resource']

function credentialPath(name: string): Path {
  return ['credentials', name, 'credentialData']
}

export const accessors: Functions = {
  getCompositeResource: fn('request dict', (request, context) => pick(request, COMPOSITE, NIL_DICT, context), {
    selects: () => ({ from: 0, path: COMPOSITE }),
  }),
  getComposedResource: byName(NIL_DICT, (name) => pathOf(`observed.resources[${name}]resource`)),
  getExtraResources: byName(NIL_LIST, (name, request) => {
    const required = pathOf(`requiredResources[${name}].items`)
    return isList(valueAt(request, required)) ? required : pathOf(`extraResources[${name}].items`)
  }),
  getExtraResourcesFromContext: byName(NIL_LIST, (name) => pathOf(`context[${EXTRA_RESOURCES_KEY}][${name}].items`)),
  getCredentialData: fn(
    'request dict, name string',
    (request, name, { budget }) => {
      const data = mapAt(request as ValueMap, ...credentialPath(name), 'data')
      const entries = Object.entries(data ?? {}).map(([key, value]) => {
        const text = typeof value === 'string' ? value : ''
        budget.spend(text.length)
        return [key, new Bytes(readBase64(text).bytes)] as const
      })
      return new Typed('map[string][]uint8', data === undefined ? null : Object.fromEntries(entries))
    },
    { selects: ([, name]) => ({ from: 0, path: credentialPath(name as string), derived: true }) },
  ),
}

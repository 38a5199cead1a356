import { sprig } from '../../../../go/sprig/index.ts'
import { drawIndex } from '../../../../go/sprig/random.ts'
import { builtins } from '../../../../go/template/builtins.ts'
import { fn, tableOf } from '../../../../go/template/function.ts'
import { NAME_ANNOTATION } from '../annotations.ts'
import { accessors } from './accessors.ts'
import { getResourceCondition } from './condition.ts'
import { fromYaml } from './from-yaml.ts'
import { toYaml } from './to-yaml.ts'

/** Reading a character of YAML takes about as long as this many steps. */
const STEPS_PER_YAML_CHARACTER = 4

/** Every function that a template may call. */
export const FUNCTIONS = tableOf(builtins, sprig, accessors, {
  getResourceCondition,
  include: fn('name string, data any', (name, data, { include }) => include(name, data)),
  randomChoice: fn('choices ...string', (choices, context) => choices[drawIndex(choices.length, context)]!),
  setResourceNameAnnotation: fn('name string', (name) => `${NAME_ANNOTATION}: ${name}`),
  toYaml: fn('value tree', toYaml),
  fromYaml: fn('text string', (text, { budget }) => {
    budget.spend(100 + text.length * STEPS_PER_YAML_CHARACTER)
    return fromYaml(text, budget)
  }),
})

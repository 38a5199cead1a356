import { goMessage } from '../error.ts'
import { sprig } from '../sprig/index.ts'
import { builtins } from '../template/builtins.ts'
import { execute, type ExecuteOptions } from '../template/execute.ts'
import { tableOf } from '../template/function.ts'
import { parseTemplate } from '../template/parse.ts'

export const DATA = {
  s: 'hello',
  n: 3n,
  f: 2.5,
  big: 1e7,
  t: true,
  z: null,
  l: ['a', 1n, null],
  e: [],
  m: { a: 'x', b: { c: 0n }, z: null },
}

const WITH_SPRIG = tableOf(builtins, sprig)

/** What a template prints for `DATA`, or its error. */
export function rendered(text: string, options: ExecuteOptions = {}, functions = WITH_SPRIG) {
  try {
    return execute(parseTemplate('manifests', text, functions), DATA, options)
  } catch (error) {
    return goMessage(error).replace('template: manifests:', 'error at ').replace('executing "manifests" ', '')
  }
}

/** The value of one pipeline as text, or the error of the function that it calls. */
export function evaluated(pipeline: string, functions = WITH_SPRIG) {
  return rendered(`{{ ${pipeline} }}`, {}, functions).replace(/^error at .*?>: (error calling \w+: )?/s, 'error: ')
}

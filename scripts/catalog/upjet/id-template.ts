import type { ExternalName } from '../../../src/catalog/external-name.ts'
import type { Formula } from '../../../src/catalog/formula.ts'
import { part, state } from './formulas.ts'

const ID = state('id', 'id does not exist in tfstate')

/** Upjet's `TemplatedStringAsIdentifier`. A template that goes beyond fields, `index`, `if` and case is unknown. */
export function templated(argument: string, template: string): ExternalName {
  const id = formulaOf(template)
  const named = argument === '' ? {} : { argument }
  if (id === undefined) return { strategy: 'unknown', ...named }
  return { strategy: 'template', ...named, id, name: nameFormula(template) }
}

function formulaOf(template: string): Formula | undefined {
  const whole: Formula[] = []
  const open: { outer: Formula[]; otherwise: Formula[] }[] = []
  let parts = whole
  for (const [index, piece] of template.split(/\{\{\s*(.*?)\s*\}\}/).entries()) {
    if (index % 2 === 0) {
      if (piece !== '') parts.push(piece)
    } else if (piece === 'else' || piece === 'end') {
      const next = piece === 'else' ? open.at(-1)?.otherwise : open.pop()?.outer
      if (next === undefined) return undefined
      parts = next
    } else {
      const value = pipelineOf(piece.replace(/^if /, ''))
      if (value === undefined) return undefined
      if (piece.startsWith('if ')) {
        const branches = { use: [] as Formula[], otherwise: [] as Formula[] }
        parts.push({ when: value, ...branches })
        open.push({ outer: parts, otherwise: branches.otherwise })
        parts = branches.use
      } else parts.push(value)
    }
  }
  return open.length === 0 ? whole : undefined
}

function pipelineOf(action: string): Formula | undefined {
  const flat = action.replace(/^\(index (\S+) (\d+)\)/, '$1.$2')
  const [, path, change] = /^\.([\w.]+)(?: *\| *To(Lower|Upper))?$/.exec(flat) ?? []
  if (path === undefined) return undefined
  const value = { get: path }
  return change === undefined ? value : change === 'Lower' ? { lower: value } : { upper: value }
}

/** Upjet finds the name in an ID by the one character on each side of the placeholder. */
function nameFormula(template: string): Formula {
  const placeholder = /\{\{ *\.external_name *\}\}/.exec(template)
  if (placeholder === null) return ID
  const before = template.slice(0, placeholder.index)
  const left = before.at(-1)
  const right = template[placeholder.index + placeholder[0].length]
  if (right === undefined) return left === undefined ? ID : part(ID, left, -1)
  return part(left === undefined ? ID : { after: ID, on: left, count: before.split(left).length - 1 }, right, 0)
}

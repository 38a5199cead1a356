import { quote } from '../quote.ts'

/** UTF-16 offsets into the template's text. `end` is exclusive. */
export interface Extent {
  readonly start: number
  readonly end: number
}

/** `pos` is the offset that Go reports for a node, which for `.a.b` is that of `.b`. */
interface Positioned {
  readonly pos: number
}

export interface NumberConstant {
  /** Its value where an integer is wanted, if it is whole. */
  readonly integer: bigint | undefined
  readonly float: number
  /** Whether it is a float64 where any type will do. */
  readonly looksFloat: boolean
}

export type Term = Positioned &
  (
    | { readonly kind: 'dot' | 'nil'; readonly text: string }
    | { readonly kind: 'bool'; readonly text: string; readonly value: boolean }
    | { readonly kind: 'string'; readonly text: string; readonly value: string }
    | { readonly kind: 'number'; readonly text: string; readonly value: NumberConstant }
    /** `ordinal` counts the earlier mentions of the same function in the text. */
    | { readonly kind: 'function'; readonly text: string; readonly ordinal: number }
    | { readonly kind: 'field'; readonly fields: readonly string[] }
    | { readonly kind: 'variable'; readonly name: string; readonly fields: readonly string[] }
    | { readonly kind: 'chain'; readonly base: Term; readonly fields: readonly string[] }
    | Pipeline
  )

export interface Command extends Positioned {
  readonly kind: 'command'
  readonly terms: readonly [Term, ...Term[]]
}

export interface Pipeline extends Positioned {
  readonly kind: 'pipeline'
  readonly variables: readonly string[]
  /** True for `=`, false for `:=`. */
  readonly assigns: boolean
  readonly commands: readonly Command[]
}

interface TextNode extends Extent {
  readonly kind: 'text'
  readonly text: string
}

interface PipelineAction extends Extent {
  readonly kind: 'print' | 'assign'
  readonly pipeline: Pipeline
}

/** Its extent is that of the opening action. */
export interface Branch extends Extent {
  readonly kind: 'if' | 'with' | 'range'
  readonly pipeline: Pipeline
  readonly body: readonly Statement[]
  readonly otherwise: readonly Statement[]
}

export interface Invocation extends Extent, Positioned {
  readonly kind: 'template'
  readonly name: string
  readonly pipeline: Pipeline | undefined
}

interface Jump extends Extent {
  readonly kind: 'break' | 'continue'
}

/** A statement that evaluates something. */
export type Action = PipelineAction | Branch | Invocation
export type Statement = TextNode | Action | Jump

/** What an execution error can be "at". */
export type Spot = Term | Command | Invocation

/** A node as Go prints it in an error. */
export function spell(node: Spot): string {
  switch (node.kind) {
    case 'field':
      return spellFields(node.fields)
    case 'variable':
      return node.name + spellFields(node.fields)
    case 'chain':
      return spellOperand(node.base) + spellFields(node.fields)
    case 'command':
      return node.terms.map(spellOperand).join(' ')
    case 'pipeline': {
      const lead = node.variables.length === 0 ? '' : `${node.variables.join(', ')} ${node.assigns ? '=' : ':='} `
      return lead + node.commands.map(spell).join(' | ')
    }
    case 'template':
      return `{{template ${quote(node.name)}${node.pipeline ? ` ${spell(node.pipeline)}` : ''}}}`
    default:
      return node.text
  }
}

function spellFields(fields: readonly string[]): string {
  return fields.map((field) => `.${field}`).join('')
}

function spellOperand(term: Term): string {
  return term.kind === 'pipeline' ? `(${spell(term)})` : spell(term)
}

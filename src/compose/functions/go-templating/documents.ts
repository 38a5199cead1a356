import { formatValue } from '../../../go/fmt/index.ts'
import { jsonKind, unmarshal } from '../../../go/json-read.ts'
import { marshal } from '../../../go/json.ts'
import { stringAt, valueAt, type Path } from '../../../go/path.ts'
import { quote } from '../../../go/quote.ts'
import { recovering } from '../../../go/template/function.ts'
import { goType, isMap, own, type Value } from '../../../go/value.ts'
import { typeOf } from '../../../kube/object.ts'
import type { OutputRange, RenderedDocument, TemplateDetail } from '../../../trace/kinds/templates.ts'
import { LineIndex } from '../../../trace/lines.ts'
import { outputRangeOf } from '../../../trace/output.ts'
import { groupOf, versionOf } from '../../../trace/place.ts'
import type { Trace } from '../../../trace/step.ts'
import { NAME_ANNOTATION } from './annotations.ts'
import { readDocument } from './read-document.ts'
import { Refusal } from './refusal.ts'

export const ANNOTATIONS = ['metadata', 'annotations']

export type Output = Pick<TemplateDetail, 'output' | 'sourceOf'>

/** Refuses a field of a document. `context` is what the real function puts before the problem. */
export function refuseField(
  rendered: Output,
  document: RenderedDocument,
  path: Path,
  problem: string,
  context?: string,
): never {
  const output = outputRangeOf(document, path)
  const failure = {
    stage: 'document',
    problem,
    source: rendered.sourceOf(output),
    output,
    at: { document, path },
  } as const
  throw new Refusal(context === undefined ? problem : `${context}: ${problem}`, failure)
}

function refuseText({ sourceOf }: Output, output: OutputRange, problem: string, message = problem): never {
  throw new Refusal(`cannot decode manifest: ${message}`, { stage: 'yaml', problem, source: sourceOf(output), output })
}

/** The end of the JSON object that starts at an offset, if one does. */
function endOfJson(text: string, start: number): number | undefined {
  const token = /[^"{}]*(?:"(?:[^"\\]|\\.)*"|([{}]))/y
  token.lastIndex = start
  if (!/^\s*\{/.test(text.slice(start, start + 1024))) return undefined
  for (let depth = 0, match = token.exec(text); match !== null; match = token.exec(text)) {
    if (match[1] === '{') depth++
    if (match[1] !== '}' || --depth > 0) continue
    return recovering<number | undefined>(
      () => (unmarshal(text.slice(start, token.lastIndex)) === null ? undefined : token.lastIndex),
      () => undefined,
    )
  }
  return undefined
}

/** Kubernetes' decoder: JSON objects one after another, or YAML cut at each line that starts with `---`. */
function* pieces(rendered: Output): Generator<OutputRange & { readonly json: boolean }> {
  const { output } = rendered
  let [start, objects] = [0, 0]
  for (let end = endOfJson(output, 0); end !== undefined; end = endOfJson(output, start), objects++) {
    yield { start, end, json: true }
    start = end
  }
  const stray = output.slice(start).search(/\S/)
  if (objects > 1 && stray >= 0) {
    const problem = recovering(
      () => marshal(unmarshal(output.slice(start))) && 'json: the value is not an object',
      String,
    )
    refuseText(rendered, { start: start + stray, end: start + stray + 1 }, problem)
  }
  const separators = /(?<=^|\n)---([^\n]*)\n?/g
  separators.lastIndex = start
  for (const { 0: line, 1: rest = '', index } of output.matchAll(separators)) {
    if (!/^\s*(#|$)/.test(rest)) {
      refuseText(rendered, { start: index, end: index + 3 }, `invalid Yaml document separator: ${rest.trim()}`)
    }
    yield { start, end: index, json: false }
    start = index + line.length
  }
  yield { start, end: output.length, json: false }
}

/** The real message has this shape, but its parser's own words, and lines that are often off by one. */
function refuseYaml(rendered: Output, piece: OutputRange, at: OutputRange, problem: string, ordinal: number): never {
  const lines = new LineIndex(rendered.output)
  const line = lines.lineAt(at.start)
  const text = rendered.output.slice(lines.startOf(line)).split('\n', 1)[0]!.trim()
  const where = `line ${line} (document ${ordinal}, line ${line - lines.lineAt(piece.start) + 1})`
  const near = text.length > 80 ? `${text.slice(0, 80)}...` : text
  const parser = problem.includes('JSON cannot hold') ? 'json' : `yaml: ${where} near: '${near}'`
  refuseText(rendered, at, problem, `error converting YAML to JSON: ${parser}: ${problem}`)
}

function checkAnnotations(rendered: Output, document: RenderedDocument): void {
  const { value } = document
  const [metadata, annotations] = [own(value, 'metadata') ?? {}, valueAt(value, ANNOTATIONS)]
  function refuse(path: Path, lead: string, found: Value, wanted: string): never {
    const { apiVersion, kind } = typeOf(value)
    const name = formatValue(valueAt(annotations, [NAME_ANNOTATION]) ?? null)
    const problem = `.metadata.annotations accessor error: ${lead}${formatValue(found)} is of the type ${goType(found)}, expected ${wanted}`
    const resource = `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind} resource-name=${name}`
    refuseField(rendered, document, path, problem, `invalid annotations in resource '${resource}'`)
  }
  if (!isMap(metadata)) refuse(['metadata'], '', metadata, 'map[string]interface{}')
  if (annotations === undefined) return
  if (!isMap(annotations)) refuse(ANNOTATIONS, '', annotations, 'map[string]interface{}')
  for (const [key, item] of Object.entries(annotations)) {
    if (typeof item === 'string') continue
    refuse([...ANNOTATIONS, key], `contains non-string value in the map under key ${quote(key)}: `, item, 'string')
  }
}

/** The objects that a template printed, one at a time. Throws a `Refusal`. */
export function* documentsOf(rendered: Output, run: Trace): Generator<RenderedDocument> {
  let ordinal = 1
  for (const piece of pieces(rendered)) {
    const { start, end, json } = piece
    const text = rendered.output.slice(start, end)
    const { document: read, error, repeatedKeys, ignored } = readDocument(text, run)
    const shifted = (range: OutputRange): OutputRange => ({ start: start + range.start, end: start + range.end })
    if (error !== undefined) refuseYaml(rendered, piece, shifted(error.range), error.message, ordinal)
    if (read === undefined) continue
    const { value, source: node } = read
    const decoding = `cannot decode manifest${json ? '' : ': error unmarshaling JSON: while decoding JSON'}`
    if (!isMap(value)) {
      const problem = `json: cannot unmarshal ${jsonKind(value)} into Go value of type map[string]interface {}`
      refuseText(rendered, shifted(node.range), problem, `error unmarshaling JSON: while decoding JSON: ${problem}`)
    }
    const document = {
      start,
      end,
      value,
      node,
      repeatedKeys: repeatedKeys.map(shifted),
      ignored: ignored && shifted(ignored),
    }
    if (!stringAt(value, 'kind') || typeOf(value).apiVersion.split('/').length > 2) {
      refuseField(
        rendered,
        document,
        [],
        `Object 'Kind' is missing in '${json ? text.trim() : marshal(value)}'`,
        decoding,
      )
    }
    checkAnnotations(rendered, document)
    ordinal++
    yield document
  }
}

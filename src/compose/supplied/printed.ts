import { cached } from '../../go/cached.ts'
import type { Path } from '../../go/path.ts'
import { isMap } from '../../go/value.ts'
import { annotation, RESOURCE_NAME, typeOf, type KubeObject } from '../../kube/object.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { groupOf } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Document } from '../../workspace/workspace.ts'

/** One document of the pasted output. */
interface PrintedObject {
  readonly value: KubeObject
  /** Where a field stands in the workspace's file. */
  readonly origin: (path: Path) => SourceRange | undefined
}

/** The output of `crossplane render -r -c`, sorted by what each document is. */
export interface Printed {
  readonly composite: PrintedObject
  readonly resources: ReadonlyMap<string, PrintedObject>
  readonly results: readonly KubeObject[]
  readonly context: PrintedObject | undefined
}

export interface Unreadable {
  readonly problem: string
  readonly source: SourceRange
}

function read({ value, source }: Document): Printed | Unreadable {
  const node = source.at('output')
  const whole = node.keyRange ?? source.range
  if (typeof value.output !== 'string') {
    return { problem: 'it needs the text that the command printed, as a block under output: |', source: whole }
  }
  const inFile = ({ start, end }: SourceRange): SourceRange => node.slice(start, end)
  const stream = readYaml('output', value.output)
  const broken = stream.diagnostics.find(({ severity }) => severity === 'error')
  if (broken !== undefined) return { problem: broken.message, source: broken.source ? inFile(broken.source) : whole }
  const objects = stream.documents.flatMap(({ value: item, source: inner }): PrintedObject[] => {
    const origin = (path: Path): SourceRange | undefined =>
      inner.at(...path).exact ? inFile(inner.at(...path).range) : undefined
    return isMap(item) ? [{ value: item, origin }] : []
  })
  const [composite, ...rest] = objects
  if (composite === undefined || typeOf(composite.value).kind === '') {
    return { problem: 'it does not begin with the XR. Paste all that the command printed', source: whole }
  }
  const printed = { composite, resources: new Map<string, PrintedObject>(), results: [] as KubeObject[] }
  let context: PrintedObject | undefined
  for (const object of rest) {
    const { apiVersion, kind } = typeOf(object.value)
    const name = annotation(object.value, RESOURCE_NAME)
    if (groupOf(apiVersion) === 'render.crossplane.io') {
      if (kind === 'Context') context = object
      else printed.results.push(object.value)
    } else if (name) printed.resources.set(name, object)
    else return { problem: `this ${kind} has no ${RESOURCE_NAME} annotation`, source: object.origin([]) ?? whole }
  }
  return { ...printed, context }
}

const parsed = new WeakMap<Document, Printed | Unreadable>()

/** Reads the `output` of a `FunctionOutput`. */
export function readPrinted(supplied: Document): Printed | Unreadable {
  return cached(parsed, supplied, () => read(supplied))
}

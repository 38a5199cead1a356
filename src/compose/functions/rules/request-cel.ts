import { readBase64 } from '../../../go/base64.ts'
import { fromBytes } from '../../../go/bytes.ts'
import { STRUCT } from '../../../go/cel/check.ts'
import { compileCel, type Program } from '../../../go/cel/index.ts'
import { library } from '../../../go/cel/library.ts'
import { STANDARD } from '../../../go/cel/library/standard.ts'
import { pathsIn } from '../../../go/cel/paths.ts'
import { CompileError } from '../../../go/cel/syntax.ts'
import { named, type Type } from '../../../go/cel/types.ts'
import { Boxed, fromJson, Message, type CelValue } from '../../../go/cel/values.ts'
import { goMessage, wrap } from '../../../go/error.ts'
import { own } from '../../../go/value.ts'
import { refOf } from '../../../kube/object.ts'
import { inCluster, inDesired } from '../../../trace/place.ts'
import type { SourceNode } from '../../../trace/source.ts'
import type { Call, Resource, RunFunctionRequest, State } from '../../function.ts'
import { explainCompileError, explainEvaluationError } from './cel-findings.ts'
import type { RuleStep } from './steps.ts'

// CEL over a function's request, as sequencer and cel-filter have it: plain CEL, with no extension.

function message(name: string, fields: Readonly<Record<string, Type>>): Type {
  return { ...named(`apiextensions.fn.proto.v1.${name}`), field: (field) => own(fields, field) }
}

const RESOURCE = message('Resource', {
  resource: STRUCT,
  connection_details: named('map', named('string'), named('bytes')),
  ready: named('int'),
})
const STATE = message('State', { composite: RESOURCE, resources: named('map', named('string'), RESOURCE) })
const VARIABLES = new Map([
  ['observed', STATE],
  ['desired', STATE],
  ['context', STRUCT],
])
const PLAIN = library(false, STANDARD)

/** Compiles the expression at `node`. An error is wrapped as "cannot parse `what`" or "cannot type-check `what`". */
export function compileOverRequest(text: string, what: string, node: SourceNode, step: RuleStep): Program {
  try {
    return step.metering(() => compileCel(text, PLAIN, VARIABLES))
  } catch (error) {
    if (error instanceof CompileError) step.report(explainCompileError(error, text, node))
    throw wrap(
      `cannot ${error instanceof CompileError && error.stage === 'check' ? 'type-check' : 'parse'} ${what}`,
      error,
    )
  }
}

/** Evaluates the expression at `node`, recording the fields that it names as reads. */
export function evaluateOverRequest(
  program: Program,
  node: SourceNode,
  step: RuleStep,
  request: RunFunctionRequest,
  call: Call,
): CelValue {
  recordReads(program, step, request, call)
  const variables = new Map([
    ['observed', stateValue(request.observed)],
    ['desired', stateValue(request.desired)],
    ['context', fromJson(request.context ?? {})],
  ])
  try {
    return step.metering(() => program.evaluate(variables))
  } catch (error) {
    step.report(explainEvaluationError(goMessage(error), node))
    throw error
  }
}

function recordReads({ syntax }: Program, step: RuleStep, request: RunFunctionRequest, { xr }: Call): void {
  for (const [root, ...path] of pathsIn(syntax)) {
    if (root === 'context') step.read({ store: 'context', ref: xr }, request.context, path)
    if (root !== 'observed' && root !== 'desired') continue
    const name = path[0] === 'resources' ? String(path[1]) : undefined
    const [part, ...fields] = path.slice(name === undefined ? 1 : 2)
    const object = (name === undefined ? request[root].composite : request[root].resources.get(name))?.resource
    if (part !== 'resource' || object === undefined) continue
    step.read(root === 'observed' ? inCluster(refOf(object)) : inDesired(xr, name), object, fields)
  }
}

function stateValue({ composite, resources }: State): CelValue {
  const values = new Map([...resources].map(([name, resource]) => [name, resourceValue(resource)]))
  const present = [...(composite ? ['composite'] : []), ...(resources.size > 0 ? ['resources'] : [])]
  return new Message({ composite: resourceValue(composite), resources: values }, present)
}

function resourceValue(from: Resource | undefined): CelValue {
  const details = Object.entries(from?.connectionDetails ?? {})
  const ready = from?.ready === undefined ? 0n : from.ready ? 1n : 2n
  const fields = {
    resource: fromJson(from?.resource ?? {}),
    connection_details: new Map(
      details.map(([key, data]) => [key, new Boxed('bytes', fromBytes(readBase64(data).bytes))]),
    ),
    ready,
  }
  const present = { resource: from !== undefined, connection_details: details.length > 0, ready: ready !== 0n }
  return new Message(
    fields,
    Object.entries(present).flatMap(([name, isSet]) => (isSet ? [name] : [])),
  )
}

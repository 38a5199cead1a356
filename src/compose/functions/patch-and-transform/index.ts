import { GoError, goMessage } from '../../../go/error.ts'
import { withFloats } from '../../../go/numbers.ts'
import { valueAt } from '../../../go/path.ts'
import { typeOf } from '../../../kube/object.ts'
import { inCluster, inDesired } from '../../../trace/place.ts'
import {
  passThrough,
  withFatal,
  type Call,
  type CompositionFunction,
  type FunctionResult,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '../../function.ts'
import { isPanic } from '../../patches/panic.ts'
import { ENVIRONMENT_KEY } from '../context-keys.ts'
import { composeSecret } from './connection-secret.ts'
import { loadEnvironment, patchEnvironment } from './environment.ts'
import type { Invocation } from './invocation.ts'
import { loadProgram } from './program.ts'
import { makeResource } from './resource.ts'

export { INPUT } from './input.ts'

async function begin(request: RunFunctionRequest, call: Call, results: FunctionResult[]): Promise<Invocation> {
  const observed = request.observed.composite?.resource ?? {}
  const { composite, resources } = request.desired
  return {
    request,
    call,
    results,
    program: await loadProgram(request, call),
    observedXr: { place: inCluster(call.xr), value: observed },
    desiredXr: { place: inDesired(call.xr), value: { ...composite?.resource, ...typeOf(observed) } },
    environment: loadEnvironment(request, call),
    // The SDK carries over only a resource and its readiness.
    desired: new Map([...resources].map(([name, { resource, ready }]) => [name, { resource, ready }])),
    connectionDetails: new Map(Object.entries(composite?.connectionDetails ?? {})),
  }
}

function respond(invocation: Invocation): RunFunctionResponse {
  const { request, program, observedXr, desiredXr, environment, connectionDetails, desired, results } = invocation
  patchEnvironment(invocation)
  const held = program.templates.filter((template) => !makeResource(template, invocation))
  const isModern = valueAt(observedXr.value, ['spec', 'crossplane']) !== undefined
  if (isModern && connectionDetails.size > 0) composeSecret(invocation)
  const composite = {
    resource: withFloats(desiredXr.value),
    connectionDetails: Object.fromEntries(connectionDetails),
    ready: held.length > 0 ? false : undefined,
  }
  return {
    desired: { composite, resources: desired },
    context: { ...request.context, [ENVIRONMENT_KEY]: withFloats(environment.value) },
    results,
  }
}

/** function-patch-and-transform 0.10.8. */
export const run: CompositionFunction = async (request, call) => {
  const results: FunctionResult[] = []
  try {
    return respond(await begin(request, call, results))
  } catch (error) {
    if (isPanic(error)) throw new GoError('rpc error: code = Unavailable desc = error reading from server: EOF')
    return withFatal({ ...passThrough(request), results }, goMessage(error))
  }
}

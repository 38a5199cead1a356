import { composition, object, rendered, workspace } from '../../../testing/pipelines.ts'

/** A pipeline step that runs `function-<name>`. Its name is enough to tell the function. */
export function stepOf(name: string, input?: object, step = name) {
  const typed = input && { input: { apiVersion: 'example.org/v1', kind: 'Input', ...input } }
  return { step, functionRef: { name: `function-${name}` }, ...typed }
}

export const XR = object('App', 'demo', { spec: { size: 3n, tier: 'gold', public: false } })

/** Renders a pipeline for `XR`, beside other objects. */
export function pipeline(steps, ...others) {
  return rendered(workspace(XR, composition(steps), ...others))
}

export function conditions(...list) {
  return {
    status: {
      conditions: list.map(([type, status, message]) => ({ type, status, reason: 'R', ...(message && { message }) })),
    },
  }
}

import { cached } from '../../go/cached.ts'
import type { Run } from '../rule.ts'
import { fromContext, fromController, fromCopy, fromServer, fromText } from './objects.ts'
import { fromPatch } from './patches.ts'
import { fromProvider } from './provider.ts'
import { fromTemplate } from './templates.ts'
import { Tracer, type Account, type Hop, type Written } from './tracer.ts'

/** The first that knows a write accounts for it. */
const HOPS: readonly Hop[] = [
  fromPatch,
  fromTemplate,
  fromText,
  fromServer,
  fromProvider,
  fromContext,
  fromCopy,
  fromController,
]

function accountFor(written: Written, tracer: Tracer): Account {
  for (const hop of HOPS) {
    const account = hop(written, tracer)
    if (account !== undefined) return account
  }
  const { title, source } = written.write.step
  return { kind: 'unknown', title: `Set in the step “${title}”`, source }
}

const tracers = new WeakMap<Run, Tracer>()

export function tracerOf(run: Run): Tracer {
  return cached(tracers, run, () => new Tracer(run, accountFor))
}

import type { Finding } from '../engine/finding.ts'
import { runSimulation, type Phase } from '../engine/simulate.ts'
import { stepsOfKind } from '../trace/step.ts'
import { located } from './findings.ts'
import { withFunctions, type Caller } from './grpc/index.ts'
import { Masker } from './secrets.ts'
import type { Span } from './terminal.ts'

export interface TitledPhase extends Phase {
  readonly title: string
  /** Why it got its verdict, in one sentence. */
  readonly reason: string
}

/** A simulation as a command reports it. */
export interface Story {
  /** Empty when the text is broken. */
  readonly phases: readonly TitledPhase[]
  readonly findings: readonly Finding[]
}

async function withoutSecrets(phase: TitledPhase, masker: Masker): Promise<TitledPhase> {
  const cloud = phase.cloud.map(async (each) => ({
    ...each,
    attributes: await masker.attributes(each.type, each.attributes),
  }))
  return {
    ...phase,
    objects: masker.value(phase.objects),
    cloud: await Promise.all(cloud),
    rejected: phase.rejected.map((each) => ({ ...each, message: masker.text(each.message) })),
  }
}

export async function tellStory(caller: Caller): Promise<Story> {
  const { files, args } = caller
  const { result = [], run, diagnostics } = await withFunctions(caller, (settings) => runSimulation(files, settings))
  const steps = stepsOfKind(run.trace, 'phase')
  const phases = result.map((phase, index) => ({
    ...phase,
    title: steps[index]!.title,
    reason: steps[index]!.message ?? '',
  }))
  const findings = located(diagnostics, files)
  if (args.has('show-secrets')) return { phases, findings }
  const masker = new Masker(run)
  return {
    phases: await Promise.all(phases.map((phase) => withoutSecrets(phase, masker))),
    findings: masker.findings(findings),
  }
}

export function verdictSpan(verdict: string): Span {
  return { text: verdict, colour: verdict === 'settled' ? 'green' : 'red' }
}

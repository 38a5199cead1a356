import { conditionOf } from '../kube/conditions.ts'
import { annotation, EXTERNAL_NAME, refOf, type KubeObject } from '../kube/object.ts'
import { counted } from '../trace/wording.ts'
import type { Arguments } from './arguments.ts'
import type { Status } from './failure.ts'
import { anyFails, findingLines, shown } from './findings.ts'
import { readInputs } from './inputs/index.ts'
import { asFiles } from './inputs/input.ts'
import { jsonLines } from './json.ts'
import { tellStory, verdictSpan, type TitledPhase } from './story.ts'
import { columns } from './table.ts'
import type { Span, Terminal } from './terminal.ts'

function objectRow(object: KubeObject): string[] {
  const { kind, namespace, name } = refOf(object)
  const [synced, ready] = [conditionOf(object, 'Synced'), conditionOf(object, 'Ready')]
  const trouble = [synced, ready].find((condition) => condition?.status === 'False')
  return [
    kind,
    namespace === undefined ? name : `${namespace}/${name}`,
    synced?.status ?? '-',
    ready?.status ?? '-',
    annotation(object, EXTERNAL_NAME) || '-',
    trouble?.message ?? trouble?.reason ?? '',
  ]
}

function table(heads: readonly string[], rows: readonly (readonly string[])[]): Span[] {
  if (rows.length === 0) return []
  const [head = '', ...lines] = columns([heads, ...rows])
  return ['', { text: `  ${head}`, colour: 'dim' }, ...lines.map((line) => `  ${line}`)]
}

function phaseLines(phase: TitledPhase, index: number): (Span | Span[])[] {
  const { title, verdict, rounds, reason, objects, cloud, rejected } = phase
  return [
    { text: `Phase ${index}: ${title}`, colour: 'bold' },
    [verdictSpan(verdict), ` after ${counted(rounds, 'round')}. ${reason}`],
    ...table(['KIND', 'NAME', 'SYNCED', 'READY', 'EXTERNAL-NAME', 'MESSAGE'], objects.map(objectRow)),
    ...table(
      ['IN THE CLOUD', 'ID'],
      cloud.map(({ type, id }) => [type, id]),
    ),
    ...table(
      ['REJECTED', 'NAME', 'MESSAGE'],
      rejected.map(({ kind, name, message }) => [kind, name, message]),
    ),
  ]
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const files = asFiles(await readInputs(args, terminal))
  const { phases, findings } = await tellStory({ files, args, terminal })
  if (args.has('json')) {
    const asLibraryGives = phases.map(({ title, reason, ...phase }) => phase)
    terminal.print('stdout', jsonLines({ phases: asLibraryGives, findings }))
  } else {
    const parts = [...phases.map(phaseLines), shown(findings, args).flatMap(findingLines)]
    terminal.print('stdout', parts.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1))
  }
  return phases.at(-1)?.verdict !== 'settled' || anyFails(findings, args) ? 1 : 0
}

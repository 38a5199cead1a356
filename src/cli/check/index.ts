import type { Finding } from '../../engine/finding.ts'
import type { Verdict } from '../../trace/kinds/cluster.ts'
import { counted } from '../../trace/wording.ts'
import type { Arguments } from '../arguments.ts'
import { Failure, type Status } from '../failure.ts'
import { anyFails, findingLines, shown } from '../findings.ts'
import { readInputs } from '../inputs/index.ts'
import { asFiles, type Input } from '../inputs/input.ts'
import { jsonLines } from '../json.ts'
import { tellStory, verdictSpan } from '../story.ts'
import type { Span, Terminal } from '../terminal.ts'
import { isOneCase, planCases, type Case, type Plan } from './cases.ts'
import { annotation } from './github.ts'

const FORMATS = ['text', 'json', 'github']

const UNUSED = {
  severity: 'warning',
  message: 'No XR or claim here uses this Composition, so it is not checked. Add an example that does.',
} as const

interface Outcome {
  readonly title: string
  readonly path: string
  readonly files: readonly string[]
  /** Of the last phase. Absent when nothing could run. */
  readonly verdict?: Verdict | undefined
  readonly reason?: string | undefined
  readonly passed: boolean
  readonly findings: readonly Finding[]
}

function wholeCase(inputs: readonly Input[]): Plan {
  const [{ path }, more] = [inputs[0]!, inputs.length - 1]
  return { cases: [{ title: more > 0 ? `with ${counted(more, 'more file')}` : '', path, inputs }], findings: [] }
}

async function runCase(
  { title, path, inputs, isUnpaired }: Case,
  args: Arguments,
  terminal: Terminal,
): Promise<Outcome> {
  const story = await tellStory({ files: asFiles(inputs), args, terminal, isWary: true })
  const head = { title, path, files: inputs.map((input) => input.path) }
  if (isUnpaired) {
    // A repository need not have an example of everything.
    const findings = story.findings.map((each) => (each.code === 'composite-missing' ? { ...each, ...UNUSED } : each))
    return { ...head, passed: !anyFails(findings, args), findings }
  }
  const { verdict, reason } = story.phases.at(-1) ?? {}
  const { findings } = story
  return { ...head, verdict, reason, passed: verdict === 'settled' && !anyFails(findings, args), findings }
}

function outcomeLine({ title, path, verdict, reason, passed }: Outcome, isRepeat: boolean): Span[] {
  const mark: Span = passed
    ? { text: verdict ? 'ok   ' : 'skip ', colour: verdict ? 'green' : 'yellow' }
    : { text: 'FAIL ', colour: 'red' }
  const end = verdict === undefined || verdict === 'settled' ? [] : ['  ', verdictSpan(verdict), `: ${reason}`]
  return [mark, path, title && { text: `  ${title}`, colour: 'dim' }, ...end, isRepeat ? '  (for findings above)' : '']
}

/** A verdict other than `settled` need not come with an error, and must still show in a pull request. */
function verdictFindings({ title, path, files, verdict, reason }: Outcome): Finding[] {
  if (verdict === undefined || verdict === 'settled') return []
  const file = files.includes(path) ? path : files[0]
  return [{ code: 'verdict', severity: 'error', message: `${title} is ${verdict}. ${reason}`.trim(), file }]
}

function summary(outcomes: readonly Outcome[], findings: readonly Finding[]): string {
  const failed = outcomes.filter(({ passed }) => !passed).length
  const skipped = outcomes.filter(({ passed, verdict }) => passed && verdict === undefined).length
  const cases = [
    `${outcomes.length - failed - skipped} passed`,
    `${failed} failed`,
    ...(skipped > 0 ? [`${skipped} with no XR`] : []),
  ]
  const tally = ['error', 'warning'].map((wanted) =>
    counted(findings.filter(({ severity }) => severity === wanted).length, wanted),
  )
  return `${cases.join(', ')}. ${tally.join(', ')}.`
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const format = args.has('json') ? 'json' : (args.last('format') ?? 'text')
  if (!FORMATS.includes(format)) throw new Failure(`--format is text, json or github, and not "${format}".`)
  const inputs = await readInputs(args, terminal)
  const plan = isOneCase(inputs) ? wholeCase(inputs) : await planCases(inputs)
  if (plan.cases.length + plan.findings.length === 0) {
    throw new Failure(`there is no Composition or managed resource in ${args.paths.join(' or ')}.`)
  }
  const distinct = new Map<string, Finding>()
  const outcomes: Outcome[] = []
  function report(findings: readonly Finding[], outcome?: Outcome): void {
    const news = findings.filter((each) => {
      const key = JSON.stringify([each.file, each.line, each.code, each.message])
      return !distinct.has(key) && distinct.set(key, each)
    })
    if (format === 'text') {
      const isRepeat = anyFails(findings, args) && !anyFails(news, args)
      const head =
        outcome === undefined || (outcome.passed && args.has('quiet')) ? [] : [outcomeLine(outcome, isRepeat)]
      terminal.print('stdout', [...head, ...shown(news, args).flatMap(findingLines)])
    } else if (format === 'github') {
      const all = [...shown(news, args), ...(outcome === undefined ? [] : verdictFindings(outcome))]
      terminal.print(
        'stdout',
        all.map((each) => annotation(each, terminal.streams.env.GITHUB_WORKSPACE)),
      )
    }
  }
  report(plan.findings)
  for (const each of plan.cases) {
    const outcome = await runCase(each, args, terminal)
    outcomes.push(outcome)
    report(outcome.findings, outcome)
  }
  const findings = [...distinct.values()]
  const passed = outcomes.every((each) => each.passed) && !anyFails(findings, args)
  if (format === 'json') terminal.print('stdout', jsonLines({ passed, cases: outcomes, findings }))
  else terminal.print('stdout', ['', summary(outcomes, findings)])
  return passed ? 0 : 1
}

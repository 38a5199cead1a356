import { counting } from '../go/limit.ts'
import type { Path } from '../go/path.ts'
import type { Value, ValueMap } from '../go/value.ts'
import { Allowance } from './allowance.ts'
import type { Diagnostic } from './diagnostic.ts'
import type { Place } from './place.ts'
import type { SourceRange } from './source.ts'
import type { Fidelity, Outcome, Read, Step, StepDetails, StepKind, Trace, Write } from './step.ts'

export interface StepOptions {
  readonly source?: SourceRange | undefined
  readonly subject?: Place | undefined
  readonly fidelity?: Fidelity | undefined
}

interface Log {
  readonly steps: Step[]
  readonly writes: Write[]
  readonly allowance: Allowance
}

const NONE: never[] = []

/** Most of a step's lists hold one item or none, where a first `push` would make room for seventeen. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list === NONE) return [item]
  list.push(item)
  return list
}

/**
 * A step while it is being recorded. Code that does something is handed its parent's recorder and begins a child.
 * Steps never overlap: once a sibling has begun, the earlier one gains no more children or writes. All work passes
 * through here, so this is where a run that goes past a limit is stopped, with a `RunLimit`.
 */
export class Recorder<Kind extends StepKind = StepKind> {
  readonly id: number
  readonly start: number
  readonly kind: Kind
  readonly title: string
  readonly source: SourceRange | undefined
  readonly parent: Step | undefined
  reads: Read[] = NONE
  writes: Write[] = NONE
  diagnostics: Diagnostic[] = NONE
  children: Step[] = NONE
  detail: StepDetails[Kind]
  subject: Place | undefined
  fidelity: Fidelity
  outcome: Outcome = 'applied'
  message: string | undefined = undefined
  readonly #log: Log

  private constructor(
    log: Log,
    parent: Step | undefined,
    kind: Kind,
    title: string,
    detail: StepDetails[Kind],
    options: StepOptions,
  ) {
    this.#log = log
    this.id = log.steps.length
    this.start = log.writes.length
    this.kind = kind
    this.title = title
    this.detail = detail
    this.parent = parent
    this.source = options.source
    this.subject = options.subject ?? parent?.subject
    this.fidelity = options.fidelity ?? parent?.fidelity ?? 'exact'
    log.steps.push(this.step)
  }

  /** Starts a new trace. */
  static root(): Recorder<'run'> {
    return new Recorder({ steps: [], writes: [], allowance: new Allowance() }, undefined, 'run', 'Run', null, {})
  }

  get trace(): Trace {
    return this.#log
  }

  /** This step as readers see it. */
  get step(): Step {
    return this as unknown as Step
  }

  /** Begins a child step, which counts as applied until `end` says otherwise. */
  begin<Child extends StepKind>(
    kind: Child,
    title: string,
    detail: StepDetails[Child],
    options: StepOptions = {},
  ): Recorder<Child> {
    this.#log.allowance.spend(1, this.step)
    const child = new Recorder(this.#log, this.step, kind, title, detail, options)
    this.children = appended(this.children, child.step)
    return child
  }

  read(place: Place, document: ValueMap | undefined, path: Path = []): void {
    this.reads = appended(this.reads, { place, document, path })
  }

  write(
    place: Place,
    before: ValueMap | undefined,
    after: ValueMap | undefined,
    { paths, origin }: Pick<Write, 'paths' | 'origin'> = {},
  ): void {
    if (after !== undefined) this.#log.allowance.handle(after, this.step, paths)
    const write: Write = { index: this.#log.writes.length, step: this.step, place, before, after, paths, origin }
    this.writes = appended(this.writes, write)
    this.#log.writes.push(write)
  }

  /** Pays for a pass over a value that is not written anywhere. */
  handle(value: Value): void {
    this.#log.allowance.handle(value, this.step)
  }

  /** Pays for work that leaves no step of its own. */
  operate(operations: number): void {
    this.#log.allowance.operate(operations, this.step)
  }

  /** Does synchronous work, and pays for the templates, CEL and regular expressions that it runs. */
  metering<T>(work: () => T): T {
    return counting((operations) => this.operate(operations), work)
  }

  /** Notes what only the running code can know. What can be read off the trace belongs in a rule under `explain/`. */
  report(diagnostic: Diagnostic): void {
    const placed = { ...diagnostic, source: diagnostic.source ?? this.source, step: this.id }
    this.diagnostics = appended(this.diagnostics, placed)
  }

  end(outcome: Outcome, message?: string): void {
    this.outcome = outcome
    this.message = message
  }
}

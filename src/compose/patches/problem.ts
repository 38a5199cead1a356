import { spellPath, type Path } from '../../go/path.ts'
import { quote } from '../../go/strconv.ts'
import type { Value } from '../../go/value.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'

/** One of Kubernetes' field errors, as Crossplane's validation raises them. */
export interface Problem {
  /** The field at fault. */
  readonly path: Path
  /** The field that the message names, which is not always that one. */
  readonly named: string
  /** All that follows the field's name. */
  readonly text: string
  readonly value?: Value | undefined
  /** The values that would do, where they can be listed. */
  readonly choices?: readonly string[] | undefined
  /** A reason that the real message leaves out. */
  readonly cause?: string | undefined
}

export function required(path: Path, detail: string, choices?: readonly string[]): Problem {
  return { path, named: spellPath(path), text: `Required value: ${detail}`, choices }
}

export function invalid(path: Path, value: string | undefined, detail: string, choices?: readonly string[]): Problem {
  return { path, named: spellPath(path), text: `Invalid value: ${quote(value ?? '')}: ${detail}`, value, choices }
}

/** The same problem, seen from an ancestor. */
export function under(prefix: Path, problem: Problem | undefined): Problem | undefined {
  return problem && { ...problem, path: [...prefix, ...problem.path], named: `${spellPath(prefix)}.${problem.named}` }
}

/** The first problem among the items of the list `key`. */
export function firstIn<T>(
  key: string,
  items: readonly T[] | undefined,
  check: (item: T) => Problem | undefined,
): Problem | undefined {
  for (const [index, item] of (items ?? []).entries()) {
    const problem = check(item)
    if (problem !== undefined) return under([key, index], problem)
  }
  return undefined
}

export function describeProblem({ named, text }: Problem): string {
  return `${named}: ${text}`
}

/** Records a refusal as a failed step at the field at fault, below `root`. */
export function recordProblem(
  problem: Problem,
  root: SourceNode,
  parent: Recorder,
  message = describeProblem(problem),
): void {
  const { path, value, choices, cause } = problem
  const source = fieldRange(root.at(...path))
  parent
    .begin('validation', `Check ${spellPath(path)}`, { root, path, value, choices, cause }, { source })
    .end('failed', message)
}

import type { Path } from '../go/path.ts'

/** An error diagnostic of Terraform's, in its words. */
export interface Problem {
  readonly summary: string
  readonly detail: string
  /** The argument at fault. */
  readonly path: Path
}

export function missingArgument(spelt: string, path: Path): Problem {
  const detail = `The argument "${spelt}" is required, but no definition was found.`
  return { summary: 'Missing required argument', detail, path }
}

/** What a plan that replaces a resource gives under `prevent_destroy`. */
export function cannotBeDestroyed(type: string, name: string): Problem {
  return {
    summary: 'Instance cannot be destroyed',
    detail: `Resource ${type}.${name} has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed. To avoid this error and continue with the plan, either disable lifecycle.prevent_destroy or reduce the scope of the plan using the -target flag.`,
    path: [],
  }
}

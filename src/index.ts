import { BUNDLED_SETTINGS } from './engine/bundled-packs.ts'
import type { LateInitializeResult } from './engine/late-initialize.ts'
import type { PlanInput, PlanResult } from './engine/plan.ts'
import type { RenderResult } from './engine/render.ts'
import type { SimulateResult } from './engine/simulate.ts'
import type { TerraformResult } from './engine/terraform.ts'
import type { ValueMap } from './go/value.ts'
import type { File } from './workspace/workspace.ts'

export type { Finding } from './engine/finding.ts'
export type { Phase } from './engine/simulate.ts'
export type { TerraformResource } from './engine/terraform.ts'
export type { Value, ValueMap } from './go/value.ts'
export type { File, Role } from './workspace/workspace.ts'
export type { LateInitializeResult, PlanInput, PlanResult, RenderResult, SimulateResult, TerraformResult }

// Each function loads its own part of the engine when it is first called.

/** One reconcile of the first XR or claim, with no API server: what `crossplane composition render` gives. */
export async function render(files: readonly File[]): Promise<RenderResult> {
  return (await import('./engine/render.ts')).render(files, BUNDLED_SETTINGS)
}

/** Each managed resource, pasted or composed, as the `main.tf.json` that Upjet would write. */
export async function terraform(files: readonly File[]): Promise<TerraformResult> {
  return (await import('./engine/terraform.ts')).terraform(files, BUNDLED_SETTINGS)
}

/** The whole story, on a simulated API server, providers and cloud. */
export async function simulate(files: readonly File[]): Promise<SimulateResult> {
  return (await import('./engine/simulate.ts')).simulate(files, BUNDLED_SETTINGS)
}

/** A managed resource after late initialization from Terraform attributes. */
export async function lateInitialize(resource: ValueMap, state: ValueMap | null): Promise<LateInitializeResult> {
  return (await import('./engine/late-initialize.ts')).lateInitialize(resource, state, BUNDLED_SETTINGS)
}

/** Validates and plans one Terraform resource. */
export async function plan(input: PlanInput): Promise<PlanResult> {
  return (await import('./engine/plan.ts')).plan(input, BUNDLED_SETTINGS)
}

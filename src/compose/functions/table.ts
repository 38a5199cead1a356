import type { CompositionFunction } from '../function.ts'
import type { Shape } from './input.ts'

/** A function that the engine can run. */
export interface KnownFunction {
  /** The last part of its package's name, in any registry. */
  readonly name: string
  /** The release that we match. */
  readonly version: string
  /** The `apiVersion` of its input. */
  readonly input: string
  readonly load: () => Promise<{ readonly run: CompositionFunction; readonly INPUT: Shape<unknown> }>
}

export const FUNCTIONS: readonly KnownFunction[] = [
  {
    name: 'function-patch-and-transform',
    version: 'v0.10.8',
    input: 'pt.fn.crossplane.io/v1beta1',
    load: () => import('./patch-and-transform/index.ts'),
  },
  {
    name: 'function-go-templating',
    version: 'v0.12.2',
    input: 'gotemplating.fn.crossplane.io/v1beta1',
    load: () => import('./go-templating/index.ts'),
  },
  {
    name: 'function-auto-ready',
    version: 'v0.7.0',
    input: 'autoready.fn.crossplane.io/v1beta1',
    load: () => import('./auto-ready/index.ts'),
  },
  {
    name: 'function-environment-configs',
    version: 'v0.7.1',
    input: 'environmentconfigs.fn.crossplane.io/v1beta1',
    load: () => import('./environment-configs/index.ts'),
  },
  {
    name: 'function-extra-resources',
    version: 'v0.3.0',
    input: 'extra-resources.fn.crossplane.io/v1beta1',
    load: () => import('./extra-resources/index.ts'),
  },
  {
    name: 'function-sequencer',
    version: 'v0.6.0',
    input: 'sequencer.fn.crossplane.io/v1beta1',
    load: () => import('./sequencer/index.ts'),
  },
  {
    name: 'function-cel-filter',
    version: 'v0.2.0',
    input: 'cel.fn.crossplane.io/v1beta1',
    load: () => import('./cel-filter/index.ts'),
  },
  {
    name: 'function-status-transformer',
    version: 'v0.5.1',
    input: 'function-status-transformer.fn.crossplane.io/v1beta1',
    load: () => import('./status-transformer/index.ts'),
  },
]

/** The package in which the Crossplane project publishes a function. */
export function packageOf({ name, version }: Pick<KnownFunction, 'name' | 'version'>): string {
  return `xpkg.crossplane.io/crossplane-contrib/${name}:${version}`
}

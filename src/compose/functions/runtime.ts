/** The annotation of a Function that says how `crossplane render` runs it. */
export const RUNTIME = 'render.crossplane.io/runtime'

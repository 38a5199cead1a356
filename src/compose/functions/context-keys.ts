// The keys of a pipeline's context under which functions leave things for later steps.

export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'
export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'
/** The type that the environment has under its key. */
export const ENVIRONMENT_TYPE = { apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' }

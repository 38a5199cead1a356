// The keys of a pipeline's context under which functions leave things for later steps.

export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'
export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'

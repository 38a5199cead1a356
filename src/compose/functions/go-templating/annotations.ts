export const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready'
export const NAME_ANNOTATION = 'gotemplating.fn.crossplane.io/composition-resource-name'

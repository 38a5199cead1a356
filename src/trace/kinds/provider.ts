/** The steps of a managed resource's reconcile. */
export interface ProviderSteps {
  /** The resource's spec becomes Terraform arguments. */
  readonly connect: null
}

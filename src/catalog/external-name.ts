/** How a kind's external name, Terraform ID and identifying arguments follow from one another. */
export interface ExternalName {
  /** `unknown` is a Go function that we could not put as data. It is then treated as `provider` or `parameter`. */
  readonly strategy: 'provider' | 'parameter' | 'template' | 'custom' | 'unknown'
  /** The Terraform argument that holds the external name, and that the CRD therefore lacks. */
  readonly argument?: string
}

export interface Flag {
  readonly short?: string
  /** What its value is called in the help. A switch has none. */
  readonly value?: string
  /** Splits one value into several, as the real command does. A backslash before it keeps it. */
  readonly separator?: ',' | ';'
  /** Undefined keeps it out of the help. */
  readonly help?: string
}

export const INPUT_FLAGS = {
  xr: { value: 'PATH', help: 'The XR or claim, where the other inputs hold several' },
  xrd: { value: 'PATH', help: 'The XRD, whose defaults are applied' },
  'observed-resources': { short: 'o', value: 'PATH', help: 'The observed state of composed resources' },
  'required-resources': { short: 'e', value: 'PATH', separator: ',', help: 'Resources that functions may ask for' },
  'extra-resources': { value: 'PATH', separator: ',', help: 'The older name of --required-resources' },
  'function-credentials': { value: 'PATH', help: 'Secrets that pipeline steps take as credentials' },
  'context-files': { value: 'KEY=FILE', separator: ';', help: 'A key of the pipeline context, from JSON or YAML' },
  'context-values': { value: 'KEY=VALUE', separator: ';', help: 'The same, given in place. It wins over a file' },
} as const satisfies Record<string, Flag>

export const FUNCTION_FLAGS = {
  'function-annotations': { short: 'a', value: 'KEY=VALUE', separator: ',', help: 'An annotation for every Function' },
  'required-schemas': { short: 's', value: 'DIR', help: 'OpenAPI v3 documents that functions may ask for' },
  timeout: { value: 'DURATION', help: 'How long a function may take to start and answer (1m)' },
  'no-dial': { help: 'Call no function over gRPC' },
} as const satisfies Record<string, Flag>

export const REPORT_FLAGS = {
  json: { help: 'Print JSON' },
  strict: { help: 'Exit with 1 for a warning too' },
  verbose: { help: 'Show findings that are only information too' },
  quiet: { short: 'q', help: 'Show no finding but errors' },
} as const satisfies Record<string, Flag>

export const RENDER_FLAGS = {
  'include-function-results': { short: 'r', help: 'Print results too, as kind: Result' },
  'include-full-xr': { short: 'x', help: "Print the XR's own spec and metadata too" },
  'include-context': { short: 'c', help: 'Print the context too, as kind: Context' },
  // The real command's flags for Docker and projects are taken, so that its scripts run unchanged.
  'project-file': { short: 'f', value: 'PATH' },
  'cache-dir': { value: 'DIR' },
  'max-concurrency': { value: 'N' },
  'crossplane-version': { value: 'VERSION' },
  'crossplane-image': { value: 'IMAGE' },
  'crossplane-binary': { value: 'PATH' },
  'crossplane-docker-network': { value: 'NAME' },
  config: { value: 'PATH' },
} as const satisfies Record<string, Flag>

export const SECRET_FLAGS = {
  'show-secrets': { help: 'Leave secret values as they are' },
} as const satisfies Record<string, Flag>

export const CHECK_FLAGS = {
  format: { value: 'FORMAT', help: 'text, json, or github for workflow annotations (text)' },
} as const satisfies Record<string, Flag>

export const LINK_FLAGS = {
  base: { value: 'URL', help: 'Where the page is served ($PATCHBAY_URL, else http://localhost:4173/)' },
  name: { value: 'NAME', help: 'What the workspace is called' },
  redact: { help: 'Replace secrets, account IDs and hosts with stand-ins' },
  json: { help: 'Print JSON' },
} as const satisfies Record<string, Flag>

export const OPEN_FLAGS = {
  port: { short: 'p', value: 'PORT', help: 'The port on 127.0.0.1 (any free one)' },
  'no-browser': { help: 'Only print the address' },
} as const satisfies Record<string, Flag>

export type FlagName = keyof (typeof INPUT_FLAGS &
  typeof FUNCTION_FLAGS &
  typeof REPORT_FLAGS &
  typeof RENDER_FLAGS &
  typeof SECRET_FLAGS &
  typeof CHECK_FLAGS &
  typeof LINK_FLAGS &
  typeof OPEN_FLAGS)

export type Flags = Readonly<Record<string, Flag>>

import type { Arguments } from './arguments.ts'
import type { Status } from './failure.ts'
import {
  CHECK_FLAGS,
  FUNCTION_FLAGS,
  INPUT_FLAGS,
  LINK_FLAGS,
  OPEN_FLAGS,
  RENDER_FLAGS,
  REPORT_FLAGS,
  SECRET_FLAGS,
  type Flags,
} from './flags.ts'
import type { Terminal } from './terminal.ts'

export interface Command {
  readonly summary: string
  readonly usage: readonly string[]
  readonly details: readonly string[]
  /** Besides `COMMON_FLAGS`. */
  readonly flags: Flags
  readonly load: () => Promise<{ readonly main: (args: Arguments, terminal: Terminal) => Promise<Status> }>
}

export const COMMON_FLAGS: Flags = { ...INPUT_FLAGS, ...FUNCTION_FLAGS }

export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  [
    'render',
    {
      summary: 'Reconcile an XR once, and print what crossplane composition render prints',
      usage: ['XR COMPOSITION [FUNCTIONS]', 'PATH...'],
      details: [
        'It needs no Docker, and takes claims and spec.resources Compositions too. Findings go to standard error.',
        "The real command's flags for Docker and projects are accepted, and do nothing.",
      ],
      flags: { ...RENDER_FLAGS, ...REPORT_FLAGS },
      load: () => import('./render.ts'),
    },
  ],
  [
    'terraform',
    {
      summary: 'Print the main.tf.json that Upjet would write for each managed resource',
      usage: ['PATH...'],
      details: ['Each resource is converted as it stands: no reference is resolved.'],
      flags: { ...REPORT_FLAGS, ...SECRET_FLAGS },
      load: () => import('./terraform.ts'),
    },
  ],
  [
    'simulate',
    {
      summary: 'Reconcile against a simulated cluster and cloud, until a verdict',
      usage: ['PATH...'],
      details: ['Each event of a Scenario document starts another phase. --json gives every object in full.'],
      flags: { ...REPORT_FLAGS, ...SECRET_FLAGS },
      load: () => import('./simulate.ts'),
    },
  ],
  [
    'check',
    {
      summary: 'Simulate every XR with its Composition, and report the findings',
      usage: ['PATH...'],
      details: ['A folder may hold a whole repository. YAML that has nothing to do with Crossplane is passed over.'],
      flags: { ...CHECK_FLAGS, ...REPORT_FLAGS, ...SECRET_FLAGS },
      load: () => import('./check/index.ts'),
    },
  ],
  [
    'link',
    {
      summary: 'Print a link that opens the files in the page',
      usage: ['PATH...'],
      details: ['The files are in the link itself, with the output of any function that was called over gRPC.'],
      flags: LINK_FLAGS,
      load: () => import('./link.ts'),
    },
  ],
  [
    'open',
    {
      summary: 'Serve the page with the files, and follow them as they are saved',
      usage: ['PATH...'],
      details: ['Only this machine can reach it. Edits made in the page are not written back.'],
      flags: OPEN_FLAGS,
      load: () => import('./open/index.ts'),
    },
  ],
])

import type { Control, Version } from '../compose/control.ts'
import { controllerFor, isNative } from '../compose/definition.ts'
import { cached } from '../go/cached.ts'
import { nameOf, typeOf } from '../kube/object.ts'
import type { ObjectRef, TypeRef } from '../trace/place.ts'
import { documentsOf, type Document, type DocumentRole, type Workspace } from '../workspace/workspace.ts'
import type { Scenario } from './scenario/scenario.ts'
import { ApiServer } from './server/api-server.ts'
import { kindOf, type Kind } from './server/kind.ts'

const ROUND_SECONDS = 60

const DEFINITION_ROLES: ReadonlySet<DocumentRole> = new Set(['xrd', 'crd', 'composition', 'functions'])

/** Whether a document configures the cluster, and is not stored in it. */
export function isDefinition({ role }: Document): boolean {
  return DEFINITION_ROLES.has(role)
}

export function isSameDefinition(a: Document, b: Document): boolean {
  return a.role === b.role && nameOf(a.value) === nameOf(b.value) && typeOf(a.value).kind === typeOf(b.value).kind
}

export type ClusterSettings = Pick<Control, 'seed' | 'startTime' | 'runner'>

interface TypeFacts {
  readonly kind: Kind
  readonly controller: 'claim' | 'composite' | undefined
}

/** The API server, with its clock and the definitions in force. */
export class Cluster {
  readonly server: ApiServer
  readonly scenario: Scenario
  readonly crossplane: Version
  /** How many rounds have begun, in all phases. */
  rounds = 0
  /** Pasted composed resources that the next round is to tie to their XR. */
  readonly strays: ObjectRef[] = []
  /** The pasted documents, with the definitions as events have changed them. */
  private current: Workspace
  private readonly settings: ClusterSettings
  private readonly types = new Map<string, Map<string, TypeFacts>>()
  private clock: number
  private stamp: string

  constructor(workspace: Workspace, scenario: Scenario, settings: ClusterSettings) {
    this.current = workspace
    this.scenario = scenario
    this.settings = settings
    this.crossplane =
      scenario.crossplane ??
      (documentsOf(workspace, 'composition').some((composition) => isNative(composition)) ? 'v1' : 'v2')
    this.clock = settings.startTime
    this.stamp = timestamp(this.clock)
    this.server = new ApiServer({
      seed: settings.seed,
      lenient: scenario.admission === 'lenient',
      kindOf: (type) => this.factsOf(type).kind,
      now: () => this.stamp,
    })
  }

  get workspace(): Workspace {
    return this.current
  }

  set workspace(workspace: Workspace) {
    this.current = workspace
    this.types.clear()
  }

  /** In milliseconds since 1970. */
  get now(): number {
    return this.clock
  }

  /** The time as RFC 3339. */
  get timestamp(): string {
    return this.stamp
  }

  advanceClock(): void {
    this.clock += ROUND_SECONDS * 1000
    this.stamp = timestamp(this.clock)
  }

  factsOf(type: TypeRef): TypeFacts {
    const kinds = cached(this.types, type.apiVersion, () => new Map())
    return cached(kinds, type.kind, () => {
      const definitions = this.definitions()
      const kind = kindOf(type, [...definitions.xrds, ...documentsOf(this.current, 'crd')], this.crossplane)
      return { kind, controller: controllerFor(definitions, type) }
    })
  }

  /** What Crossplane's controllers work with at this moment. */
  control(): Control {
    const { seed, startTime, runner } = this.settings
    const { server: store, current: workspace, crossplane, rounds: round, stamp: now } = this
    return { ...this.definitions(), store, workspace, crossplane, seed, startTime, round, now, runner }
  }

  private definitions(): Pick<Control, 'xrds' | 'compositions'> {
    return { xrds: documentsOf(this.current, 'xrd'), compositions: documentsOf(this.current, 'composition') }
  }
}

function timestamp(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z')
}

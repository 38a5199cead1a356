import { isList, isMap, own, type Value, type ValueMap } from '../../go/value.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'
import { listNames, nearestName, showValue } from '../../trace/wording.ts'
import type { Document } from '../../workspace/workspace.ts'
import {
  MAX_EVENTS,
  MAX_ROUNDS,
  type Action,
  type CloudSeed,
  type Scenario,
  type ScenarioEvent,
  type Target,
} from './scenario.ts'

const EVENT_TYPES = ['apply', 'patch', 'status', 'delete', 'cloudPatch', 'cloudDelete', 'restartProvider'] as const
const SETTINGS = ['crossplane', 'providers', 'admission', 'client', 'schedule', 'upjet', 'presets', 'cloud', 'events']

/** A value of the document, which reports what is wrong with it at its own line. */
class Field {
  readonly value: Value | undefined
  readonly source: SourceNode
  private readonly name: string
  private readonly errors: Diagnostic[]

  constructor(value: Value | undefined, source: SourceNode, name: string, errors: Diagnostic[]) {
    this.value = value ?? undefined
    this.source = source
    this.name = name
    this.errors = errors
  }

  at(key: string): Field {
    return new Field(isMap(this.value) ? own(this.value, key) : undefined, this.source.at(key), key, this.errors)
  }

  fail(message: string): undefined {
    this.errors.push({ code: 'scenario-invalid', severity: 'error', message, source: fieldRange(this.source) })
    return undefined
  }

  expected(what: string): undefined {
    const found = this.value === undefined ? 'is missing' : `is ${showValue(this.value)}`
    return this.fail(`In the Scenario, ${this.name} ${found}. Write ${what}.`)
  }

  optional<T>(read: (field: Field) => T): T | undefined {
    return this.value === undefined ? undefined : read(this)
  }

  text(): string | undefined {
    return typeof this.value === 'string' && this.value !== '' ? this.value : this.expected('a string')
  }

  /** Undefined when absent. */
  oneOf<const T extends string | boolean>(...choices: T[]): T | undefined {
    const choice = choices.find((item) => item === this.value)
    return choice ?? this.optional(() => this.expected(listNames(choices.map(String), 'or')))
  }

  /** With `keys`, it may have no others. */
  map(keys?: readonly string[]): ValueMap | undefined {
    if (!isMap(this.value)) return this.expected(keys ? `a map with ${listNames(keys, 'or', keys.length)}` : 'a map')
    for (const key of Object.keys(this.value)) {
      if (keys === undefined || keys.includes(key)) continue
      const advice = nearestName(key, keys) ?? listNames(keys, 'or', keys.length)
      this.at(key).fail(`In the Scenario, ${this.name} has no field ${showValue(key)}. Write ${advice}.`)
    }
    return this.value
  }

  /** The items that could be read. An absent list is empty. */
  list<T>(itemName: string, read: (item: Field) => T | undefined): T[] {
    const items = isList(this.value) ? this.value : (this.optional(() => this.expected('a list')) ?? [])
    return items.flatMap((item, index) => read(new Field(item, this.source.at(index), itemName, this.errors)) ?? [])
  }
}

function readTarget(field: Field): Target | undefined {
  if (field.map(['resource', 'kind', 'name', 'namespace']) === undefined) return undefined
  const resource = field.at('resource')
  if (resource.value !== undefined) {
    const name = typeof resource.value === 'bigint' ? String(resource.value) : resource.text()
    return name === undefined ? undefined : { resource: name }
  }
  const [kind, name] = [field.at('kind').text(), field.at('name').text()]
  const namespace = field.at('namespace').optional((item) => item.text())
  return kind === undefined || name === undefined ? undefined : { kind, name, namespace }
}

function readAction(type: (typeof EVENT_TYPES)[number], field: Field): Action | undefined {
  if (type === 'restartProvider') return { type }
  if (type === 'apply') {
    const object = field.map()
    const typed = object && field.at('apiVersion').text() && field.at('kind').text()
    return object && typed ? { type, object } : undefined
  }
  if (type === 'delete' || type === 'cloudDelete') {
    const target = readTarget(field)
    return target && { type, target }
  }
  if (field.map(['target', 'merge']) === undefined) return undefined
  const [target, merge] = [readTarget(field.at('target')), field.at('merge').map()]
  return target && merge && { type, target, merge }
}

function readRounds(field: Field): number | undefined {
  const { value } = field
  return typeof value === 'bigint' && value >= 0 && value <= MAX_ROUNDS
    ? Number(value)
    : field.expected(`a number of rounds from 0 to ${MAX_ROUNDS}`)
}

function readEvent(field: Field): ScenarioEvent | undefined {
  const keys = Object.keys(field.map([...EVENT_TYPES, 'after']) ?? { unreadable: null })
  const [type, second] = EVENT_TYPES.filter((name) => keys.includes(name))
  if (second !== undefined) return field.fail(`This event has both ${type} and ${second}. Give each its own list item.`)
  if (type === undefined) {
    return keys.every((key) => key === 'after')
      ? field.fail(`This event does nothing. Write one of ${EVENT_TYPES.join(', ')}.`)
      : undefined
  }
  const action = readAction(type, field.at(type))
  return action && { ...action, after: field.at('after').optional(readRounds), source: field.at(type).source }
}

function readCloudSeed(field: Field): CloudSeed | undefined {
  if (field.map(['type', 'id', 'attributes']) === undefined) return undefined
  const [type, id] = [field.at('type').text(), field.at('id').text()]
  const attributes = field.at('attributes').optional((item) => item.map()) ?? {}
  return type === undefined || id === undefined ? undefined : { type, id, attributes, source: field.source }
}

/** Reads the workspace's Scenario. What is wrong with it goes to `errors`, and is left out. */
export function readScenario(document: Document, others: readonly Document[], errors: Diagnostic[]): Scenario {
  for (const { value, source } of others) {
    new Field(value, source, '', errors)
      .at('kind')
      .fail('A workspace has one Scenario. Move these settings and events into the first.')
  }
  const root = new Field(document.value, document.source, 'the document', errors)
  root.map(['apiVersion', 'kind', 'metadata', ...SETTINGS])
  root.at('apiVersion').oneOf('patchbay/v1')
  const upjet = root.at('upjet')
  upjet.optional((field) => field.map(['applyStateFuncToParams', 'externalNameWrite']))
  const events = root.at('events').list('an event', readEvent)
  if (events.length > MAX_EVENTS)
    root.at('events').fail(`The Scenario has more than ${MAX_EVENTS} events, the limit. The rest are not run.`)
  return {
    crossplane: root.at('crossplane').oneOf('v2', 'v1'),
    providers: root.at('providers').oneOf('simulated', 'none') ?? 'simulated',
    admission: root.at('admission').oneOf('strict', 'lenient') ?? 'strict',
    client: root.at('client').oneOf('sdk', 'cli'),
    schedule: root.at('schedule').oneOf('inTurn', 'observeFirst') ?? 'inTurn',
    upjet: {
      applyStateFuncToParams: upjet.at('applyStateFuncToParams').oneOf(true, false),
      externalNameWrite: upjet.at('externalNameWrite').oneOf('always', 'ifEmpty'),
    },
    presets: root.at('presets').list('a preset', (item) => item.text()),
    cloud: root.at('cloud').list('a cloud object', readCloudSeed),
    events: events.slice(0, MAX_EVENTS),
    source: document.source,
  }
}

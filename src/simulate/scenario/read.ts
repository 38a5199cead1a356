import { Field, type Reading } from '../../kube/yaml/field.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { Document } from '../../workspace/workspace.ts'
import {
  CHOICES,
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
  const reading: Reading = { subject: 'the Scenario', code: 'scenario-invalid', errors }
  for (const { value, source } of others) {
    new Field(value, source, '', reading)
      .at('kind')
      .fail('A workspace has one Scenario. Move these settings and events into the first.')
  }
  const root = new Field(document.value, document.source, 'the document', reading)
  root.map(['apiVersion', 'kind', 'metadata', ...SETTINGS])
  root.at('apiVersion').oneOf('patchbay/v1')
  const upjet = root.at('upjet')
  upjet.optional((field) => field.map(['applyStateFuncToParams', 'externalNameWrite']))
  const events = root.at('events').list('an event', readEvent)
  if (events.length > MAX_EVENTS)
    root.at('events').fail(`The Scenario has more than ${MAX_EVENTS} events, the limit. The rest are not run.`)
  return {
    crossplane: root.at('crossplane').oneOf(...CHOICES.crossplane),
    providers: root.at('providers').oneOf(...CHOICES.providers) ?? 'simulated',
    admission: root.at('admission').oneOf(...CHOICES.admission) ?? 'strict',
    client: root.at('client').oneOf(...CHOICES.client),
    schedule: root.at('schedule').oneOf(...CHOICES.schedule) ?? 'inTurn',
    upjet: {
      applyStateFuncToParams: upjet.at('applyStateFuncToParams').oneOf(true, false),
      externalNameWrite: upjet.at('externalNameWrite').oneOf(...CHOICES.externalNameWrite),
    },
    presets: root.at('presets').list('a preset', (item) => item.text()),
    cloud: root.at('cloud').list('a cloud object', readCloudSeed),
    events: events.slice(0, MAX_EVENTS),
    source: document.source,
  }
}

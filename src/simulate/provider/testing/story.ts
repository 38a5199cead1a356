import { stringify } from 'yaml'
import { BUNDLED_SETTINGS } from '../../../engine/bundled-packs.ts'
import { runSimulation } from '../../../engine/simulate.ts'
import { applyEdits } from '../../../kube/yaml/apply-edits.ts'

export const REGION = 'eu-west-1'

/** A cluster-scoped AWS resource, such as `aws('ec2/VPC', 'lab', { cidrBlock })`. */
export function aws(type, name, forProvider, { spec = {}, metadata = {}, ...rest } = {}) {
  const [service, kind] = type.split('/')
  return {
    apiVersion: `${service}.aws.upbound.io/v1beta1`,
    kind,
    metadata: { name, ...metadata },
    spec: { forProvider: { ...(service !== 'iam' && { region: REGION }), ...forProvider }, ...spec },
    ...rest,
  }
}

export const vpc = (name, more) => aws('ec2/VPC', name, { cidrBlock: '10.0.0.0/16' }, more)
export const subnet = (name, fields, more) => aws('ec2/Subnet', name, { cidrBlock: '10.0.1.0/24', ...fields }, more)
export const target = ({ kind, metadata }) => ({ kind, name: metadata.name, namespace: metadata.namespace })
export const named = (name) => ({ annotations: { 'crossplane.io/external-name': name } })
export const edit = (resource, forProvider) => ({
  patch: { target: target(resource), merge: { spec: { forProvider } } },
})

export const externalName = (resource) => resource.metadata.annotations?.['crossplane.io/external-name']
export const condition = (resource, type) => resource.status.conditions.find((item) => item.type === type)

export function play(...documents) {
  return playText(documents.map((document) => stringify(document, { aliasDuplicateObjects: false })).join('---\n'))
}

async function playText(text) {
  const files = [{ name: 'story.yaml', text }]
  const { result: phases, diagnostics, run, error } = await runSimulation(files, BUNDLED_SETTINGS)
  if (error !== undefined) throw new Error(error)
  const finding = (code) => diagnostics.find((diagnostic) => diagnostic.code === code)
  return {
    run,
    finding,
    verdicts: phases.map(({ verdict }) => verdict),
    alarms: diagnostics.filter(({ severity }) => severity !== 'info').map(({ code }) => code),
    object: (name, phase = -1) => phases.at(phase).objects.find(({ metadata }) => metadata.name === name),
    cloud: (type, phase = -1) => phases.at(phase).cloud.filter((object) => object.type === type),
    /** The summary of each of a resource's reconciles. */
    summaries: (name) =>
      run.trace.steps
        .filter(({ kind, subject }) => kind === 'reconcile' && subject.ref.name === name)
        .map(({ detail }) => detail.summary),
    /** The line at which a finding starts. */
    lineOf: (code) =>
      text
        .slice(text.lastIndexOf('\n', finding(code).source.start) + 1)
        .split('\n')[0]
        .trim(),
    afterFix: (code) => playText(applyEdits(files, finding(code).fix.edits)[0].text),
  }
}

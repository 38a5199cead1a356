import { traceTerraform, type TerraformResource } from '../engine/terraform.ts'
import { mapAt, startsWith, withValueAt } from '../go/path.ts'
import { masked } from '../terraform/sensitive.ts'
import type { Arguments } from './arguments.ts'
import type { Status } from './failure.ts'
import { anyFails, findingLines, located, shown } from './findings.ts'
import { withFunctions } from './grpc/index.ts'
import { readInputs } from './inputs/index.ts'
import { asFiles } from './inputs/input.ts'
import { jsonLines } from './json.ts'
import { Masker } from './secrets.ts'
import type { Span, Terminal } from './terminal.ts'

async function withoutSecrets(resource: TerraformResource, masker: Masker): Promise<TerraformResource> {
  const { type, mainTf, secrets = [] } = resource
  if (type === undefined || mainTf === undefined) return resource
  const [name = ''] = Object.keys(mapAt(mainTf, 'resource', type) ?? {})
  const path = ['resource', type, name]
  const block = masked(mapAt(mainTf, ...path) ?? {}, (at) => secrets.some((secret) => startsWith(at, secret)))
  return { ...resource, mainTf: withValueAt(mainTf, path, await masker.attributes(type, block)) }
}

function resourceLines({ kind, name, resource, mainTf, generic, error = '' }: TerraformResource): Span[] {
  const title = `# ${kind} ${name}${resource === undefined ? '' : ` (${resource})`}`
  const notes =
    mainTf === undefined
      ? [error]
      : generic
        ? ["The type is a guess: Terraform's names are derived from its CRD alone."]
        : []
  return [
    { text: title, colour: 'bold' },
    ...notes.map((note): Span => ({ text: `# ${note}`, colour: 'dim' })),
    ...(mainTf === undefined ? [] : jsonLines(mainTf)),
  ]
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const files = asFiles(await readInputs(args, terminal))
  const finished = await withFunctions({ files, args, terminal }, (settings) => traceTerraform(files, settings))
  let resources = finished.result ?? []
  let findings = located(finished.diagnostics, files)
  if (!args.has('show-secrets')) {
    const masker = new Masker(finished.run)
    resources = await Promise.all(resources.map((resource) => withoutSecrets(resource, masker)))
    findings = masker.findings(findings)
  }
  if (args.has('json')) terminal.print('stdout', jsonLines({ resources, findings }))
  else {
    terminal.print('stdout', resources.flatMap((resource) => ['', ...resourceLines(resource)]).slice(1))
    terminal.print('stderr', shown(findings, args).flatMap(findingLines))
    if (resources.length === 0 && !anyFails(findings, args)) terminal.note('There is no managed resource to convert.')
  }
  return anyFails(findings, args) ? 1 : 0
}

import { mergeMaps } from '../compose/patches/merge.ts'
import type { Rendered } from '../compose/render/render-once.ts'
import { contextDocument, resultDocument, writePrinted } from '../compose/supplied/printed-form.ts'
import { render } from '../engine/render.ts'
import { sortedKeys } from '../go/bytes.ts'
import type { Arguments } from './arguments.ts'
import type { Status } from './failure.ts'
import { anyFails, findingLines, shown, withPaths } from './findings.ts'
import { withFunctions } from './grpc/index.ts'
import { readInputs } from './inputs/index.ts'
import { asFiles } from './inputs/input.ts'
import { jsonLines } from './json.ts'
import type { Terminal } from './terminal.ts'

function printed({ composite = {}, input = {}, composed, results, context }: Rendered, args: Arguments): string {
  // An object lists keys that are numbers first, so the order of the names is restored.
  const resources = sortedKeys(composed).map((name) => composed[name]!)
  return writePrinted([
    args.has('include-full-xr') ? mergeMaps(input, composite) : composite,
    ...resources,
    ...(args.has('include-function-results') ? results.map(resultDocument) : []),
    ...(args.has('include-context') && context !== undefined ? [contextDocument(context)] : []),
  ])
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const files = asFiles(await readInputs(args, terminal))
  const version = args.last('crossplane-version')
  if (version !== undefined && !/^v?2\.3\b/.test(version)) {
    terminal.note(`Pipelines run as on Crossplane 2.3, and not ${version}.`)
  }
  const result = await withFunctions({ files, args, terminal }, (settings) => render(files, settings))
  const findings = withPaths(result.findings, files)
  if (args.has('json')) terminal.print('stdout', jsonLines({ ...result, findings }))
  else {
    if (result.error === undefined) terminal.yaml(printed(result, args))
    terminal.print('stderr', shown(findings, args).flatMap(findingLines))
    const isSaid = shown(findings, args).some(({ message }) => message.includes(result.error ?? ''))
    if (result.error !== undefined && !isSaid) terminal.error(result.error)
  }
  return result.error !== undefined || anyFails(findings, args) ? 1 : 0
}

import { assistant } from '../assist/remote.ts'
import { useFiles } from '../state/files.ts'
import { reportFault, useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { completionProvider } from './completion.ts'
import { hoverProvider, signatureProvider } from './hover.ts'
import { monaco } from './monaco.ts'

function learn(): void {
  const [{ opened }, { resource }] = [useFiles.getState(), useSelection.getState()]
  assistant.ask('learn', { opened, resource }).catch(reportFault)
}

/** Completion, hover and signatures, from the worker. */
export function offerHelp(): () => void {
  learn()
  const stopChoices = useSelection.subscribe(({ resource }, previous) => resource !== previous.resource && learn())
  const stopRuns = useRun.subscribe(({ summary }, previous) => summary !== previous.summary && learn())
  const providers = [
    monaco.languages.registerCompletionItemProvider('yaml', completionProvider),
    monaco.languages.registerHoverProvider('yaml', hoverProvider),
    monaco.languages.registerSignatureHelpProvider('yaml', signatureProvider),
  ]
  return () => {
    stopChoices()
    stopRuns()
    for (const provider of providers) provider.dispose()
  }
}

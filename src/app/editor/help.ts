import { assistant } from '../assist/remote.ts'
import { useFiles } from '../state/files.ts'
import { reportFault, useRun } from '../state/run.ts'
import { completionProvider } from './completion.ts'
import { hoverProvider, signatureProvider } from './hover.ts'
import { monaco } from './monaco.ts'

/** Completion, hover and signatures, from the worker. */
export function offerHelp(): () => void {
  const learn = (): void => void assistant.ask('learn', useFiles.getState().opened).catch(reportFault)
  learn()
  const unsubscribe = useRun.subscribe(({ summary }, previous) => summary !== previous.summary && learn())
  const providers = [
    monaco.languages.registerCompletionItemProvider('yaml', completionProvider),
    monaco.languages.registerHoverProvider('yaml', hoverProvider),
    monaco.languages.registerSignatureHelpProvider('yaml', signatureProvider),
  ]
  return () => {
    unsubscribe()
    for (const provider of providers) provider.dispose()
  }
}

import { notify } from '../state/notices.ts'

/** Copies text and says so. `what` names it: "Link". */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text)
    notify({ tone: 'done', text: `${what} copied.` })
  } catch {
    const action = { label: 'Show it', run: () => void prompt(what, text) }
    notify({ tone: 'problem', text: 'The browser did not allow copying.', action })
  }
}

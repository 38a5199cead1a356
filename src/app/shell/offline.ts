import { registerSW } from 'virtual:pwa-register'
import { notify } from '../state/notices.ts'

/** Stores the page for offline use. After a deploy, an open tab keeps its own version until the user asks for the new. */
export function keepOffline(): void {
  const update = registerSW({
    immediate: true,
    onNeedRefresh() {
      const action = { label: 'Reload', run: () => void update() }
      notify({ tone: 'news', text: 'A new version of Patchbay is ready. Your text is kept.', action })
    },
  })
}

import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import './ui/base.css'
import { followAddress } from './sharing/routes.ts'
import { keepSaved } from './sharing/workspaces.ts'
import { App } from './shell/App.tsx'
import { awaitFirstResult, useFirstResult } from './state/first-result.ts'
import { followFiles } from './state/run.ts'
import { followTheme } from './state/theme.ts'
import { followRuns } from './steps/navigation.ts'

followTheme()
followFiles()
followRuns()
awaitFirstResult()
// Storing the page is a second download of it, so it comes last. Without it, only offline use is lost.
useFirstResult.subscribe(() => {
  import('./shell/offline.ts').then(({ keepOffline }) => keepOffline()).catch(() => undefined)
})
keepSaved()
followAddress()

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
)

import { lazy, type ReactNode } from 'react'
import { Icon } from '../ui/Icon.tsx'
import { Later, Lazy } from '../ui/Lazy.tsx'
import { attempt } from './attempt.ts'
import { useSharing } from './dialogs.ts'
import './header-buttons.css'

const ShareMenu = lazy(() => import('./ShareMenu.tsx'))
const SharingDialogs = lazy(() => import('./SharingDialogs.tsx'))

const MENU_TO_COME = (
  <span className="button primary">
    <Icon name="down" />
  </span>
)

export function ShareButton(): ReactNode {
  const dialog = useSharing((state) => state.dialog)
  return (
    <>
      <div className="share-buttons">
        <button
          className="button primary"
          title="Copy a link to what you see"
          onClick={() => attempt(import('./copy.ts').then(({ copyWithCare }) => copyWithCare('link')))}
        >
          Share
        </button>
        <Later what="The menu" fallback={MENU_TO_COME}>
          <ShareMenu />
        </Later>
      </div>
      <Lazy what="The dialog">{dialog && <SharingDialogs dialog={dialog} />}</Lazy>
    </>
  )
}

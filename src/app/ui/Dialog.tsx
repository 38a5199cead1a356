import { useEffect, useId, useRef, type ReactNode } from 'react'
import './dialog.css'
import { IconButton } from './Icon.tsx'
import { useModals } from './modal.ts'

interface DialogProps {
  readonly title: string
  readonly onClose: () => void
  readonly children: ReactNode
}

/** A modal dialog, open for as long as it is rendered. The browser traps the focus, and closes it on Escape. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const id = useId()
  const element = useRef<HTMLDialogElement>(null)
  useEffect(() => {
    const [dialog, opener] = [element.current!, document.activeElement]
    if (!dialog.open) dialog.showModal()
    dialog.querySelector<HTMLElement>('[data-autofocus]')?.focus()
    useModals.setState(({ dialogs }) => ({ dialogs: [...dialogs, dialog] }))
    return (): void => {
      useModals.setState(({ dialogs }) => ({ dialogs: dialogs.filter((other) => other !== dialog) }))
      if (opener instanceof HTMLElement) opener.focus()
    }
  }, [])
  return (
    <dialog ref={element} className="dialog" aria-labelledby={id} onClose={onClose}>
      <div className="bar">
        <h2 id={id}>{title}</h2>
        <span className="spacer" />
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  )
}

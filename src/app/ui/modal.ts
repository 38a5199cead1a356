import { create } from 'zustand'

/** The open modal dialogs, the uppermost last. All that is outside that one is inert. */
export const useModals = create<{ readonly dialogs: readonly HTMLDialogElement[] }>(() => ({ dialogs: [] }))

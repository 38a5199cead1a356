import { create } from 'zustand'

/** What is copied to the clipboard. */
export type Shared = 'link' | 'issue'

/** `link` and `issue` stand for the warning that comes before such a copy. */
export type SharingDialog = 'workspaces' | 'shrink' | 'redact' | Shared

export const useSharing = create<{ readonly dialog?: SharingDialog | undefined }>(() => ({}))

export function openDialog(dialog: SharingDialog): void {
  useSharing.setState({ dialog })
}

export function closeDialog(): void {
  useSharing.setState({ dialog: undefined })
}

import { create } from 'zustand'

export type Theme = 'light' | 'dark'

const KEY = 'patchbay:theme'
const prefersDark = matchMedia('(prefers-color-scheme: dark)')

function systemTheme(): Theme {
  return prefersDark.matches ? 'dark' : 'light'
}

function storedTheme(): Theme | undefined {
  try {
    return (['light', 'dark'] as const).find((theme) => theme === localStorage.getItem(KEY))
  } catch {
    return undefined
  }
}

export const useTheme = create<{ readonly theme: Theme }>(() => ({ theme: storedTheme() ?? systemTheme() }))

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState().theme === 'dark' ? 'light' : 'dark'
  useTheme.setState({ theme })
  try {
    if (theme === systemTheme()) localStorage.removeItem(KEY)
    else localStorage.setItem(KEY, theme)
  } catch {
    // With storage blocked, the choice lasts until the tab is closed.
  }
}

export function followTheme(): void {
  const apply = (): void => document.documentElement.setAttribute('data-theme', useTheme.getState().theme)
  apply()
  useTheme.subscribe(apply)
  prefersDark.addEventListener('change', () => useTheme.setState({ theme: storedTheme() ?? systemTheme() }))
}

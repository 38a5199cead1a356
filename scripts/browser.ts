import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

/** The browser that PATCHBAY_BROWSER names, or a Chromium on PATH. Undefined leaves the choice to Playwright. */
export function systemBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  return process.env.PATCHBAY_BROWSER ?? candidates.find((path) => existsSync(path))
}

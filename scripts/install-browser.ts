// Makes sure that the end-to-end tests have a browser: one on PATH, else Playwright's own, else Debian's.
import { chromium } from '@playwright/test'
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { systemBrowser } from './browser.ts'

function succeeds(command: string): boolean {
  console.log(`> ${command}`)
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0
}

function hasBrowser(): boolean {
  return systemBrowser() !== undefined || existsSync(chromium.executablePath())
}

// Root can install the distribution's package, which brings the libraries that Playwright's download would lack.
const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version')

if (!hasBrowser() && canUseApt) succeeds('apt-get update -qq && apt-get install -y -qq chromium fonts-liberation')
if (!hasBrowser() && !succeeds('npx playwright install chromium')) {
  console.error('No browser could be installed. Put Chromium or Chrome on PATH, or set PATCHBAY_BROWSER to its path.')
  process.exit(1)
}

// Installs the dependencies when they are missing or older than the lock file. With --if-missing, as within npm's own
// install, their age does not count. Plain JavaScript: it runs before them.
import { execSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

const isNeeded = process.argv.includes('--if-missing')
  ? !existsSync('node_modules/vite')
  : modified('node_modules/.package-lock.json') < modified('package-lock.json')

// A calling npm hands down its own flags, and what `npm pack` prints must stay its own.
const FLAGS = '--include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run'

if (isNeeded) execSync(`npm ci ${FLAGS} --prefix .`, { stdio: ['ignore', 2, 2] })

// Installs the dependencies when they are missing or older than the lock file. Plain JavaScript: it runs before them.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' })
}

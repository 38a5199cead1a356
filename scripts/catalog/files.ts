import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export function readText(...path: string[]): string {
  return readFileSync(join(...path), 'utf8')
}

/** The paths of the Go files at any depth in a folder, without tests, in a fixed order. */
export function goFilesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.go') && !name.endsWith('_test.go'))
    .sort()
    .map((name) => join(folder, name))
}

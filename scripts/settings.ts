import { readFileSync } from 'node:fs'
import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from '../src/engine/settings.ts'

const PACKS = new URL('../public/catalog/', import.meta.url)

/** For scripts that run the engine from source, with the packs of this checkout. */
export const SETTINGS: Settings = {
  seed: DEFAULT_SEED,
  startTime: DEFAULT_START_TIME,
  loadPack: (name) => Promise.resolve(JSON.parse(readFileSync(new URL(`${name}.json`, PACKS), 'utf8'))),
}

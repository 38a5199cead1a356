import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from './settings.ts'

const PACKS = import.meta.glob<string>('../../public/catalog/*.json', { query: '?raw', import: 'default' })

/** Loads a catalogue pack from the library's own chunks. The page fetches the same files instead. */
export async function loadBundledPack(name: string): Promise<unknown> {
  const load = PACKS[`../../public/catalog/${name}.json`]
  if (load === undefined) throw new Error(`The catalogue has no pack named ${name}.`)
  return JSON.parse(await load())
}

/** What the library runs with. */
export const BUNDLED_SETTINGS: Settings = {
  seed: DEFAULT_SEED,
  startTime: DEFAULT_START_TIME,
  loadPack: loadBundledPack,
}

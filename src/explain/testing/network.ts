import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { FIRST_EXAMPLE } from '../../lessons/first-example.ts'

/** The run of the first example, after `edit` has had each file's text, with any further documents. */
export async function networkRun(edit = (text: string) => text, more = '') {
  const files = [
    ...FIRST_EXAMPLE.files.map(({ name, text }) => ({ name, text: edit(text) })),
    { name: 'more.yaml', text: more },
  ]
  return (await runSimulation(files, BUNDLED_SETTINGS)).run
}

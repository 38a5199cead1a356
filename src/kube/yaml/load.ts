import { parseCommon } from './parse-common.ts'
import { readTrees, type YamlStream } from './reader.ts'

/** `readYaml`, loading the general parser only for a text that needs it. */
export async function loadYaml(file: string, text: string): Promise<YamlStream> {
  return readTrees(file, text, parseCommon(text) ?? (await import('./parse.ts')).parseGeneral(text))
}

import { parseStream, type Splice } from './parse.ts'
import { readTrees, type YamlStream } from './reader.ts'

/**
 * Reads a YAML stream as Kubernetes does, keeping where each value was written. It never throws. `splices` change what
 * is parsed, and leave every range true to `text`.
 */
export function readYaml(file: string, text: string, splices?: readonly Splice[]): YamlStream {
  return readTrees(file, text, parseStream(text, splices))
}

import { compact, type ValueMap } from '../../go/value.ts'
import { writeYaml } from '../../kube/yaml/write.ts'
import type { FunctionResult } from '../function.ts'

// The documents that `crossplane render` adds to its resources, and the stream that it prints.

const apiVersion = 'render.crossplane.io/v1beta1'

export function resultDocument({ severity, reason, message }: FunctionResult): ValueMap {
  return compact({ apiVersion, kind: 'Result', severity, reason, message })
}

export function contextDocument(fields: ValueMap): ValueMap {
  return { apiVersion, kind: 'Context', fields }
}

export function writePrinted(documents: readonly ValueMap[]): string {
  return documents.map((document) => `---\n${writeYaml(document)}`).join('')
}

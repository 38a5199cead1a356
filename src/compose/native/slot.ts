import type { ObjectRef } from '../../trace/place.ts'
import type { Template } from '../patches/templates.ts'

/** A template, and the object that the XR already refers to for it. */
export interface Slot {
  readonly template: Template
  readonly index: number
  /** Its key among the composed resources: its name, or else its index. */
  readonly key: string
  /** What Crossplane's messages call it. */
  readonly label: string
  readonly reference: ObjectRef | undefined
}

export function slotOf(template: Template, index: number, reference: ObjectRef | undefined): Slot {
  const { name } = template.spec
  return { template, index, key: name || String(index), label: name ?? `resource ${index + 1}`, reference }
}

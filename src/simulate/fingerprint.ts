import { uidOf } from '../compose/metadata.ts'
import { readBase64 } from '../go/base64.ts'
import { fromBytes } from '../go/bytes.ts'
import { cached } from '../go/cached.ts'
import { listAt, mapAt, stringAt } from '../go/path.ts'
import { isList, isMap, type Value } from '../go/value.ts'
import { annotation, nameOf, RESOURCE_NAME, type KubeObject } from '../kube/object.ts'

const COUNTERS: ReadonlySet<string> = new Set(['resourceVersion', 'generation', 'observedGeneration'])
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/
const WORD = /[A-Za-z0-9]+/g
const LAST_WORD = /(?<![A-Za-z0-9])[A-Za-z0-9]+$/
const RANDOM_SUFFIX = /(?:[a-z0-9]{5}|[0-9a-f]{12})$/

/**
 * Tells states of the world apart, ignoring times, versions, re-issued IDs and re-generated names. Equal values get
 * one number, and a value that was numbered before is not read again, so a round costs only what it changed.
 */
export class Fingerprints {
  private readonly numbers = new Map<string, number>()
  private readonly strings = new Map<string, number>()
  private readonly known = new WeakMap<object, number>()
  /** Each ID with what stands for it, under the ID's last word. */
  private readonly labels = new Map<string, Map<string, string>>()

  /** `issued` gives the labels of the IDs in `memory` and in the objects. */
  of(objects: readonly KubeObject[], memory: Value, issued: ReadonlyMap<string, string>): string {
    for (const [id, label] of issued) this.label(id, () => `<${this.unlabelled(label)}>`)
    const changed = objects.filter((object) => !this.known.has(object))
    for (const object of changed) this.labelIdentity(object)
    const names = new Set(changed.length > 0 ? objects.map(nameOf) : [])
    for (const object of changed) this.labelMissing(object, names)
    for (const object of changed) this.known.set(object, this.numberOf(readable(object)))
    return `${this.unordered(objects)} ${this.numberOf(memory)}`
  }

  private label(id: string, make: () => string): void {
    const word = LAST_WORD.exec(id)?.[0]
    if (word === undefined || this.labels.get(word)?.has(id)) return
    const label = make()
    this.labels.set(word, (this.labels.get(word) ?? new Map<string, string>()).set(id, label))
  }

  private labelIdentity(object: KubeObject): void {
    const [name, prefix] = [nameOf(object), stringAt(object, 'metadata', 'generateName')]
    if (prefix && name.startsWith(prefix.slice(0, 50))) {
      this.label(name, () => `${this.unlabelled(prefix)}<${annotation(object, RESOURCE_NAME) ?? ''}>`)
    }
    this.label(uidOf(object), () => `<uid ${this.unlabelled(name)}>`)
  }

  /** A resource that could not be created gets another name in every round, which only its XR's reference holds. */
  private labelMissing(xr: KubeObject, existing: ReadonlySet<string>): void {
    const refs = [...listAt(xr, 'spec', 'resourceRefs'), ...listAt(xr, 'spec', 'crossplane', 'resourceRefs')]
    for (const name of refs.map((ref) => stringAt(ref, 'name') ?? '')) {
      if (!existing.has(name)) this.label(name, () => `${this.unlabelled(name.replace(RANDOM_SUFFIX, ''))}<>`)
    }
  }

  /** The text with each ID replaced by its label. */
  private unlabelled(text: string): string {
    let [rest, done] = [text, '']
    for (const { 0: word, index } of [...text.matchAll(WORD)].reverse()) {
      const end = index + word.length
      const ids = end <= rest.length ? this.labels.get(word) : undefined
      const [id, label] = (ids && [...ids].find(([candidate]) => rest.endsWith(candidate, end))) ?? []
      if (id !== undefined) [rest, done] = [rest.slice(0, end - id.length), `${label}${rest.slice(end)}${done}`]
    }
    return rest + done
  }

  private unordered(items: readonly Value[]): string {
    return Uint32Array.from(items, (item) => this.numberOf(item))
      .sort()
      .join()
  }

  private numberOf(value: Value): number {
    if (typeof value === 'string') {
      return cached(this.strings, value, (text) => this.intern(TIME.test(text) ? 'time' : `"${this.unlabelled(text)}`))
    }
    if (!isMap(value) && !isList(value)) return this.intern(String(value))
    let number = this.known.get(value)
    if (number !== undefined) return number
    let text = isList(value) ? '[' : '{'
    if (isList(value)) for (const item of value) text += `${this.numberOf(item)},`
    else {
      const fields: string[] = []
      for (const key in value) {
        if (COUNTERS.has(key)) continue
        const item = value[key]!
        // References are sorted by name, so their order changes with the generated names.
        fields.push(
          `${this.numberOf(key)}:${key === 'resourceRefs' && isList(item) ? this.unordered(item) : this.numberOf(item)}`,
        )
      }
      text += fields.sort().join(' ')
    }
    number = this.intern(text)
    this.known.set(value, number)
    return number
  }

  private intern(text: string): number {
    return cached(this.numbers, text, () => this.numbers.size)
  }
}

/** A Secret's values are decoded, so that the IDs in them can be seen. */
function readable(object: KubeObject): KubeObject {
  const data = object.kind === 'Secret' ? mapAt(object, 'data') : undefined
  if (data === undefined) return object
  const decoded = Object.entries(data).map(([key, value]) => [
    key,
    typeof value === 'string' ? fromBytes(readBase64(value).bytes) : value,
  ])
  return { ...object, data: decoded }
}

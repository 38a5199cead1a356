import { listAt, type Path } from '../go/path.ts'
import { isList, isMap, isNumeric, jsonEqual, type Value, type ValueMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { declaredField } from '../kube/schema/schema.ts'
import { fixOf, quoteValue, renameKey, replaceValue } from '../kube/yaml/edit.ts'
import type { FindingCode } from '../trace/codes.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import { LineIndex } from '../trace/lines.ts'
import { fieldRange, type SourceNode, type SourceRange } from '../trace/source.ts'
import { listNames, nearestName, showValue, withArticle } from '../trace/wording.ts'
import type { DocumentRole } from '../workspace/workspace.ts'
import { choicesOf, declaredKeys, isClosed, type Site, type Sites } from './site.ts'

/** The engine reports every fault of a Scenario, and other objects come from a cluster. */
const CHECKED: readonly DocumentRole[] = ['composition', 'xrd', 'xr', 'supplied']

/** More than this would be one mistake with many echoes, and Monaco shows no more of them. */
const MOST_MISTAKES = 500

const FITS: Readonly<Record<string, (value: Value) => boolean>> = {
  string: (value) => typeof value === 'string',
  boolean: (value) => typeof value === 'boolean',
  integer: (value) => isNumeric(value) && Number.isInteger(Number(value)),
  number: isNumeric,
  object: isMap,
  array: isList,
}

interface Mistake extends Diagnostic {
  readonly source: SourceRange
  /** A finding that begins in here is about the same mistake. */
  readonly extent: SourceRange
}

class Checker {
  readonly mistakes: Mistake[] = []
  readonly #sites: Sites

  constructor(sites: Sites) {
    this.#sites = sites
  }

  /** `inBase` holds inside a resource that patches will add to, and whose provider may be newer than the catalogue. */
  async check(site: Site, node: SourceNode, name: string, inBase: boolean): Promise<void> {
    const { value, schema } = site
    if (value === undefined || value === null || schema === undefined || this.mistakes.length >= MOST_MISTAKES) return
    const type = typeof schema.type === 'string' ? schema.type : ''
    if (Object.hasOwn(FITS, type) && !FITS[type]!(value)) {
      // A patch may replace a placeholder.
      if (!inBase) this.mistyped(node, name, type, value)
      return
    }
    if (!isMap(value) && !isList(value)) return inBase ? undefined : this.choice(site, node, name, value)
    if (isMap(value)) this.keys(site, node, name, value, inBase)
    const segments: Path = isMap(value) ? Object.keys(value) : [...value.keys()]
    for (const segment of segments) {
      const child = await this.#sites.at(site, [segment])
      const label = typeof segment === 'string' ? segment : `An item of ${name}`
      await this.check(child, node.at(segment), label, inBase || child.note?.holds === 'object')
    }
  }

  private report(
    code: FindingCode,
    node: SourceNode,
    source: SourceRange,
    message: string,
    fix?: Diagnostic['fix'],
  ): void {
    this.mistakes.push({ code, severity: 'warning', message, source, extent: fieldRange(node), fix })
  }

  private mistyped(node: SourceNode, name: string, type: string, value: Value): void {
    const fix =
      type === 'string' && !isMap(value) && !isList(value) ? fixOf('Put it in quotes', quoteValue(node)) : undefined
    const message = `${name} is ${showValue(value)}, but takes ${withArticle(type)}.`
    this.report('wrong-type', node, fieldRange(node), message, fix)
  }

  private choice(site: Site, node: SourceNode, name: string, value: Value): void {
    const choices = choicesOf(site)
    if (choices.length === 0 || site.note?.open || value === '' || choices.some((choice) => jsonEqual(choice, value)))
      return
    const words = choices.map((choice) => (typeof choice === 'string' ? choice : showValue(choice)))
    const meant = typeof value === 'string' ? nearestName(value, words) : undefined
    const message = `${name} cannot be ${showValue(value)}. Write ${meant ?? listNames(words, 'or', 10)}.`
    this.report(
      'unknown-value',
      node,
      node.range,
      message,
      meant ? fixOf(`Write ${meant}`, replaceValue(node, meant)) : undefined,
    )
  }

  private keys(site: Site, node: SourceNode, name: string, map: ValueMap, inBase: boolean): void {
    const declared = declaredKeys(site)
    const absent = declared.filter((key) => !Object.hasOwn(map, key))
    const strays = isClosed(site) ? Object.keys(map).filter((key) => !declared.includes(key)) : []
    for (const key of strays) {
      const [meant, field] = [nearestName(key, absent), node.at(key)]
      // An object that was copied from a cluster has a status.
      if (meant === undefined && (inBase || key === 'status')) continue
      const advice = meant ? `Write ${meant}.` : `It takes ${listNames(declared, 'and', 8)}.`
      const fix = meant ? fixOf(`Rename to ${meant}`, renameKey(field, meant)) : undefined
      this.report(
        'unknown-field',
        field,
        field.keyRange ?? field.range,
        `${name} has no field ${showValue(key)}. ${advice}`,
        fix,
      )
    }
    // A stray key may well be the missing one.
    if (inBase || strays.length > 0) return
    const required = listAt(site.schema, 'required')
    const missing = absent.filter(
      (key) => required.includes(key) && declaredField(site.schema, key)?.default === undefined,
    )
    if (missing.length > 0)
      this.report('field-required', node, node.keyRange ?? node.range, `${name} needs ${listNames(missing)}.`)
  }
}

/**
 * What the schemas find wrong with a workspace, less what its `findings` already say. A run stops at the first fault of
 * an input, and reads only the Compositions that an XR uses, so this is the rest.
 */
export async function findMistakes(sites: Sites, findings: readonly Diagnostic[]): Promise<Diagnostic[]> {
  const { documents, files } = sites.workspace
  const checker = new Checker(sites)
  for (const { role, value, source } of documents) {
    if (CHECKED.includes(role)) await checker.check(await sites.object(value), source, typeOf(value).kind, false)
  }
  return files.flatMap(({ name, text }) => {
    const mistakes = checker.mistakes.filter(({ source }) => source.file === name)
    if (mistakes.length === 0) return []
    const lines = new LineIndex(text)
    const starts = findings.flatMap(({ source }) => (source?.file === name ? source.start : []))
    // An alias repeats its anchor's mistakes.
    const marked = new Set<string>()
    return mistakes.flatMap(({ extent, ...mistake }) => {
      const line = lines.lineAt(extent.start)
      const isKnown = starts.some((start) => start < extent.end && lines.lineAt(start) >= line)
      return isKnown || marked.size === marked.add(`${mistake.source.start} ${mistake.code}`).size ? [] : mistake
    })
  })
}

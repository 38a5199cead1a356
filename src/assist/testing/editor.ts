import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { rosterOf } from '../../explain/roster.ts'
import { FIRST_EXAMPLE } from '../../lessons/first-example.ts'
import type { File } from '../../workspace/workspace.ts'
import { complete, hover, signature, validate } from '../index.ts'
import { withSamplesOf, type Samples } from '../samples.ts'

/** Where the cursor is, in a test's text. */
const CURSOR = '‸'

export const [NETWORK, XR, XRD] = ['Composition', 'Network', 'CompositeResourceDefinition'].map(
  (kind) => FIRST_EXAMPLE.files.find(({ text }) => text.includes(`\nkind: ${kind}\n`))!.text,
) as [string, string, string]

/** All in one file, as a paste is. */
export const paste = (...documents: string[]): File[] => [{ name: 'input.yaml', text: documents.join('\n---\n') }]

export const indent = (text: string, spaces: number) => text.replace(/^/gm, ' '.repeat(spaces))

export const composition = (spec: string) => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: network}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Network}
${indent(spec, 2)}`

export const step = (name: string, input: string) =>
  composition(
    `mode: Pipeline\npipeline:\n- step: one\n  functionRef: {name: function-${name}}\n  input:\n${indent(input, 4)}`,
  )

export async function samplesOf(files: File[], earlier: Samples = new Map(), selected?: string) {
  const { run } = await runSimulation(files, BUNDLED_SETTINGS)
  return withSamplesOf(run, earlier, rosterOf(run).members.find(({ name }) => name === selected)?.id)
}

/** The editor with its cursor at the mark in one of the files. */
export function editorAt(marked: File[], samples: Samples = new Map()) {
  const { name, text: markedText } = marked.find((file) => file.text.includes(CURSOR))!
  const [offset, text] = [markedText.indexOf(CURSOR), markedText.replace(CURSOR, '')]
  const at = { files: marked.map((file) => (file.name === name ? { name, text } : file)), file: name, offset }
  const completion = () => complete(at, BUNDLED_SETTINGS, samples)
  const suggestions = async () => (await completion())?.suggestions ?? []
  return {
    suggestions,
    labels: async () => (await suggestions()).map(({ label }) => label),
    details: async () => Object.fromEntries((await suggestions()).map(({ label, detail }) => [label, detail])),
    hover: () => hover(at, BUNDLED_SETTINGS, samples),
    signature: () => signature(at, BUNDLED_SETTINGS, samples),
    /** The text after a suggestion is taken. */
    async accept(wanted: string) {
      const { back, ahead, suggestions: all } = (await completion())!
      const { text: inserted = wanted, lead } = all.find(({ label }) => label === wanted)!
      const head = lead
        ? text.slice(0, offset - lead.from) + lead.text + text.slice(offset - lead.to, offset - back)
        : text.slice(0, offset - back)
      return head + inserted + text.slice(offset + ahead)
    },
  }
}

/** The findings of a run, and what validation adds to them. */
export async function marksOf(files: File[]) {
  const { diagnostics } = await runSimulation(files, BUNDLED_SETTINGS)
  return { findings: diagnostics, mistakes: await validate(files, BUNDLED_SETTINGS, diagnostics) }
}

import { readFileSync } from 'node:fs'

/** The fixtures are what releases wrote. They are never made again. */
export const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url))

/** What each fixture holds. */
export const FIXED = JSON.parse(fixture('workspace.json').toString())

export const XR = `apiVersion: example.org/v1
kind: Inbox
metadata:
  name: orders
spec:
  region: eu-west-1
  size: 3
  owner: shop
`

/** A Composition for `XR` with the given lines under `spec`. */
export const composition = (spec: string) => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: inbox
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Inbox
${spec}`

const indented = (text: string, by: number) => text.replace(/^(?=.)/gm, ' '.repeat(by))

export const templated = (template: string) =>
  composition(`  mode: Pipeline
  pipeline:
  - step: render
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
${indented(template, 10)}`)

export const filesOf = (...texts: string[]) => texts.map((text, index) => ({ name: `${index}.yaml`, text }))

import { describe, expect, it } from 'vitest'
import { stepsOfKind } from '../../../trace/step.ts'
import { filesOf, inline, renderFiles, special, textAt, thing, traceFiles, withTemplate } from './testing/workspace.ts'

async function specOf(files) {
  const { composed, error } = await renderFiles(files)
  return (
    error ??
    JSON.parse(JSON.stringify(composed.out.spec, (_, value) => (typeof value === 'bigint' ? Number(value) : value)))
  )
}

describe('sources', () => {
  it('joins the files of a folder in order, without the hidden ones', async () => {
    const files = [
      ...filesOf('source: FileSystem\nfileSystem: {dirPath: /srv/templates}'),
      { name: 'templates/b.tmpl', text: `${thing()}  a: {{ include "a" . }}` },
      { name: 'templates/a.tmpl', text: '{{ define "a" }}1{{ end }}' },
      { name: 'templates/.old.tmpl', text: '{{ broken' },
      { name: 'other.tmpl', text: '{{ broken' },
    ]
    expect(await specOf(files)).toEqual({ a: 1 })
    const { run } = await traceFiles(files)
    expect(stepsOfKind(run.trace, 'action').map(({ source }) => textAt(files, source))).toContain('{{ include "a" . }}')
  })

  it('takes a template from the environment', async () => {
    const body = `${thing()}  a: {{ .observed.composite.resource.spec.size }}`
    const context = JSON.stringify({ 'apiextensions.crossplane.io/environment': { body } })
    const files = filesOf('source: Environment\nenvironment: {key: body}')
    expect(await specOf([...files, { name: 'context.json', role: 'context', text: context }])).toEqual({ a: 3 })
    expect(await specOf(files)).toContain('environment key does not exist in context')
  })

  it('takes delimiters and refuses an unknown option', async () => {
    const text = thing().replace('{{', '[[').replace('}}', ']]')
    expect(
      await specOf(filesOf(`delims: {left: '[[', right: ']]'}\n${inline(`${text}  a: "{{ [[ 1 ]] }}"`)}`)),
    ).toEqual({ a: '{{ 1 }}' })
    expect(await specOf(filesOf(`options: [strict]\n${inline('a')}`))).toContain(
      'template options: unrecognized option: strict',
    )
  })
})

describe('documents', () => {
  it.each([
    [`${special('ClaimConditions')}conditions: [{type: Ready}]`, 'cannot set ClaimCondition type: Ready is a reserved'],
    [
      `{{ range 2 }}\n---\n${special('ExtraResources')}requirements: {a: {apiVersion: v1, kind: Secret, matchName: a}}{{ end }}`,
      'duplicate extra resource key "a"',
    ],
    [
      'apiVersion: example.org/v1\nkind: XApp\nstatus: 1',
      'cannot get templated composite status: cannot unmarshal value',
    ],
    ['apiVersion: a/b/c\nkind: Thing', "Object 'Kind' is missing"],
    ['kind: Thing\nmetadata: 1', '.metadata.annotations accessor error: 1 is of the type int64'],
    ['{"kind": "A"} {"kind": "B"} x', "cannot decode manifest: invalid character 'x' looking for beginning of value"],
    ['{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', "Patchbay's limit of 900 levels"],
  ])('refuses %j', async (template, error) => {
    expect(await specOf(withTemplate(template))).toContain(error)
  })

  it.each(['  a: b\n\t\n', '  a: "b"\n    \t# c\n', '  a:\n  -\tb\n'])('refuses the tab in %j', async (spec) => {
    expect(await specOf(withTemplate(`${thing()}{{ ${JSON.stringify(spec)} }}`))).toContain('A tab cannot indent')
  })

  it.each([
    ['  a:\tb\t\n   \t\n', 'b'],
    ['  a: [b,\n\t\n    c]\n', ['b', 'c']],
    ['  a: |\n    b\n    \tc\n', 'b\n\tc\n'],
  ])('allows the tabs in %j', async (spec, a) => {
    expect(await specOf(withTemplate(`${thing()}{{ ${JSON.stringify(spec)} -}}`))).toEqual({ a })
  })

  it('prints a condition’s status as text, and finds none beside a malformed condition', async () => {
    const status = (other) =>
      `{{ print (getResourceCondition "Ready" (fromYaml \`status: {conditions: [{type: Ready, status: "True"}, ${other}]}\`)).Status 1 }}`
    const template = `${thing()}  a: ${status('{type: X}')}\n  b: ${status('{type: X, status: true}')}`
    expect(await specOf(withTemplate(template))).toEqual({ a: 'True1', b: 'Unknown1' })
  })

  it('lets a later step read what an earlier one desired, and leaves the request as it was', async () => {
    const first = `{{ $_ := set .observed.composite.resource.spec "size" 9 }}${thing('a')}  size: 2.0\n---\n${special('Context')}data: {k: v}`
    const second = `${thing()}  a: {{ typeOf .desired.resources.a.resource.spec.size }} {{ .context.k }} {{ (getCompositeResource .).spec.size }}`
    expect(await specOf(filesOf(inline(first), inline(second)))).toEqual({ a: 'int64 v 3' })
  })

  it('gives an Unknown condition for a resource that is not there', async () => {
    const template = `${thing()}  a: {{ getResourceCondition "Ready" (getComposedResource . "x") | toJson }}`
    expect(await specOf(withTemplate(template))).toEqual({
      a: { type: 'Ready', status: 'Unknown', reason: '', lastTransitionTime: null },
    })
  })
})

describe('the trace', () => {
  it('gives each field the action or the literal text that printed it', async () => {
    const files = withTemplate(`${thing()}  a: fixed\n  b: x-{{ $s.region }}\n  c: {{ toYaml $s.tags | nindent 4 }}`)
    const [write] = stepsOfKind((await traceFiles(files)).run.trace, 'resource')[0].writes
    const origins = [['a'], ['b'], ['c'], ['c', 'z']].map((path) => textAt(files, write.origin(['spec', ...path])))
    expect(origins).toEqual(['fixed', '{{ $s.region }}', 'c', '{{ toYaml $s.tags | nindent 4 }}'])
  })

  it.each([
    ['{{ $s.region | upper }}', ['spec.region']],
    ['{{ range $s.zones }}{{ . }}{{ end }}', ['spec.zones.1']],
    ['{{ index $s "tags" "x" }}', ['spec.tags.x']],
    ['{{ dig "spec" "no" $s.size (getCompositeResource .) }}', ['spec.size', 'spec.no']],
    ['{{ ($s.no | default dict).deep }}', ['spec.no.deep']],
    ['{{ define "n" }}{{ .b }}{{ end }}{{ include "n" (dict "a" $s.size "b" $s.region) }}', ['spec.region']],
  ])('follows %s to the XR', async (action, fields) => {
    const { run } = await traceFiles(withTemplate(`# ${action}`))
    const { reads } = stepsOfKind(run.trace, 'action').at(-1)
    expect(reads.map(({ path }) => path.join('.')).sort()).toEqual(fields.toSorted())
    expect(reads[0].place).toMatchObject({ store: 'cluster', ref: { name: 'demo' } })
  })

  it('keeps a few steps of a long loop, and every span', async () => {
    const { run } = await traceFiles(withTemplate('# {{ range 500 }}{{ . }}{{ end }}'))
    const prints = stepsOfKind(run.trace, 'action').filter(({ detail }) => detail.kind === 'print')
    expect([prints.length, prints[4].detail]).toMatchObject([20, { value: '4', run: 5, runs: 500 }])
    expect(stepsOfKind(run.trace, 'template')[0].detail.spans.filter(({ action }) => action)).toHaveLength(500)
  })
})

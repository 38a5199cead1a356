import type { languages } from 'monaco-editor/editor'

const LITERAL = /(?:true|false|null|~|[-+]?\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?|0x[\da-f]+)/

function quoted(end: RegExp, escape: RegExp): languages.IMonarchLanguageRule[] {
  return [
    // A quote that is left open colours no more than its line.
    [/^/, '', '@pop'],
    { include: '@actions' },
    [escape, 'string'],
    [end, 'string', '@pop'],
    [/[^"'\\{]+|./, 'string'],
  ]
}

/**
 * YAML with Go template actions anywhere in it. A block scalar is coloured as YAML too, since a template's text mostly
 * is, so one grammar serves manifests, inline templates and template files.
 */
export const GRAMMAR: languages.IMonarchLanguage = {
  literal: LITERAL,
  keywords: 'if else end range with define template block break continue nil true false'.split(' '),
  tokenizer: {
    root: [
      [/\s+/, ''],
      { include: '@actions' },
      [/#.*/, 'comment'],
      [/-(?=\s|$)/, ''],
      [/(?:"[^"{]*"|'[^'{]*'|[^\s"'[{#](?:[^#{]{0,200}?))(?=:(?:\s|$))/, 'type'],
      [/:(?=\s|$)/, ''],
      [/@literal(?=\s*$|\s+#)/, 'number'],
      { include: '@openers' },
      [/(?:[^\s{]|\{(?!\{)|\s+(?=[^\s#]))+/, 'string'],
    ],
    flow: [
      [/^/, '', '@pop'],
      [/[\s,:]+/, ''],
      { include: '@actions' },
      [/#.*/, 'comment'],
      [/[\]}]/, '', '@pop'],
      [/(?:"[^"{]*"|'[^'{]*'|[^\s"'[\]{},]+?)(?=:(?:\s|$))/, 'type'],
      [/@literal(?=\s*[,\]}])/, 'number'],
      { include: '@openers' },
      [/[^\s,[\]{}]+/, 'string'],
    ],
    openers: [
      [/[[{]/, '', '@flow'],
      [/"/, 'string', '@doubleQuoted'],
      [/'/, 'string', '@singleQuoted'],
    ],
    doubleQuoted: quoted(/"/, /\\./),
    singleQuoted: quoted(/'/, /''/),
    actions: [
      [/\{\{(?:- )?\/\*/, 'comment', '@comment'],
      [/\{\{-?/, 'keyword', '@action'],
    ],
    comment: [
      [/\*\/(?: -)?\}\}/, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
    action: [
      [/-?\}\}/, 'keyword', '@pop'],
      // An action may span lines, but a field or a new document shows that it was never closed.
      [/^(?=---|\s*(?:- )?[\w./-]+:(?:\s|$))/, '', '@pop'],
      [/"(?:[^"\\]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)'/, 'string'],
      [/[$.][\w.]*/, 'action'],
      [/\d[\w.]*/, 'number'],
      [/\w+/, { cases: { '@keywords': 'keyword', '@default': 'call' } }],
    ],
  },
}

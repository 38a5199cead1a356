import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { Markdown } from './Markdown.tsx'

test.each([
  ['It\'s `<no value>` & "more"', '<p>It&#x27;s <code>&lt;no value&gt;</code> &amp; &quot;more&quot;</p>'],
  ['- **a**\n- *b*', '<ul><li><b>a</b></li><li><em>b</em></li></ul>'],
  ['<img src=x>', '&lt;img src=x&gt;'],
  ['[a](javascript:b) [c](other.md)', '<p>a c</p>'],
  ['[a](https://example.org)', '<p><a href="https://example.org" target="_blank" rel="noreferrer">a</a></p>'],
])('%j is drawn as text, never as markup of its own', (text, html) => {
  expect(renderToStaticMarkup(createElement(Markdown, { text }))).toBe(`<div class="markdown">${html}</div>`)
})

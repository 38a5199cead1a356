import { Lexer, type MarkedToken, type Token } from 'marked'
import { Fragment, type ReactNode } from 'react'
import { Code } from './Code.tsx'
import './markdown.css'

/** Paragraphs, lists, code, emphasis and https links. Anything else, HTML included, stays text. */
export function Markdown({ text }: { readonly text: string }): ReactNode {
  return <div className="markdown">{draw(Lexer.lex(text))}</div>
}

function draw(tokens: readonly Token[]): ReactNode {
  return tokens.map((token, index) => <Fragment key={index}>{drawOne(token as MarkedToken)}</Fragment>)
}

// The lexer's `text` of an inline token is escaped for HTML, so these are taken from `raw`.
function drawOne(token: MarkedToken): ReactNode {
  if (token.type === 'space') return null
  if (token.type === 'paragraph') return <p>{draw(token.tokens)}</p>
  if (token.type === 'code') return <Code lines={token.text.split('\n').map((text) => ({ text }))} />
  if (token.type === 'codespan') return <code>{token.raw.replace(/^`+|`+$/g, '')}</code>
  if (token.type === 'strong') return <b>{draw(token.tokens)}</b>
  if (token.type === 'em') return <em>{draw(token.tokens)}</em>
  if (token.type === 'escape') return token.raw.slice(1)
  if (token.type === 'text' && 'tokens' in token && token.tokens) return draw(token.tokens)
  if (token.type === 'list') {
    const items = token.items.map((item, index) => <li key={index}>{draw(item.tokens)}</li>)
    return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>
  }
  if (token.type !== 'link') return token.raw
  if (!token.href.startsWith('https://')) return draw(token.tokens)
  return (
    <a href={token.href} target="_blank" rel="noreferrer">
      {draw(token.tokens)}
    </a>
  )
}

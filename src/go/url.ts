import { accepts } from './accepts.ts'
import { byteText, fromBytes, sliceBytes, toBytes } from './bytes.ts'
import { cached } from './cached.ts'
import { GoError, wrap } from './error.ts'
import { quote } from './quote.ts'
import { within } from './within.ts'

/** Go's `url.URL`. The path, the fragment and the host are unescaped; `userinfo` is escaped, and absent without an `@`. */
export interface Url {
  readonly scheme: string
  readonly opaque: string
  readonly userinfo: string | undefined
  readonly host: string
  readonly path: string
  readonly query: string
  readonly fragment: string
}

/** The punctuation that each part of a URL leaves unescaped, besides `-_.~`. */
const SAFE = { query: '', user: '$&+,;=', path: '$&+,/:;=@', fragment: '$&+,/:;=?@!()*', host: '!$&\'()*+,;=:[]<>"' }

function escape(text: string, part: keyof typeof SAFE): string {
  return Array.from(toBytes(text), (byte) => {
    const char = byteText(byte)
    return /[\w.~-]/.test(char) || SAFE[part].includes(char)
      ? char
      : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`
  }).join('')
}

export function queryEscape(text: string): string {
  return escape(text, 'query').replaceAll('%20', '+')
}

function unescape(text: string): string {
  const bad = /%(?![\da-f]{2}).{0,2}/isu.exec(text)
  if (bad) throw new GoError(`invalid URL escape ${quote(sliceBytes(bad[0], 0, 3))}`)
  return fromBytes(toBytes(text.replace(/%(..)/g, (_, hex: string) => byteText(Number.parseInt(hex, 16)))))
}

function cut(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator)
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)]
}

function parseHost(host: string): string {
  if (host.lastIndexOf('[') > 0) throw new GoError('invalid IP-literal')
  const bracketed = host.startsWith('[')
  if (bracketed && !host.includes(']')) throw new GoError("missing ']' in host")
  const portAt = bracketed ? host.lastIndexOf(']') + 1 : host.lastIndexOf(':')
  const port = portAt < 0 ? '' : host.slice(portAt)
  if (!/^(:\d*)?$/.test(port)) throw new GoError(`invalid port ${quote(port)} after host`)
  const ascii = /%(?!25)[0-7][\da-f]/i.exec(host)
  if (ascii) throw new GoError(`invalid URL escape ${quote(ascii[0])}`)
  const bad = /[ #/?@\\^`{|}]/.exec(host)
  if (bad) throw new GoError(`invalid character ${quote(bad[0])} in host name`)
  return unescape(host)
}

function parseUserinfo(text: string): string {
  if (/[^\w\-.:~!$&'()*+,;=%@]/.test(text)) throw new GoError('net/url: invalid userinfo')
  return cut(text, ':')
    .flatMap((part) => (part === undefined ? [] : escape(unescape(part), 'user')))
    .join(':')
}

function parseReference(text: string, viaRequest = false): Omit<Url, 'fragment'> {
  if (/[^ -~\u0080-\uffff]/.test(text)) throw new GoError('net/url: invalid control character in URL')
  if (text.startsWith(':')) throw new GoError('missing protocol scheme')
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(text)?.[0].toLowerCase() ?? ''
  const [rest, query = ''] = cut(scheme === '' ? text : text.slice(scheme.length + 1), '?')
  const url = { scheme, query, opaque: '', userinfo: undefined, host: '', path: '' }
  if (!rest.startsWith('/') && scheme !== '') return { ...url, opaque: rest }
  if (viaRequest && !rest.startsWith('/') && text !== '*')
    throw new GoError(text === '' ? 'empty url' : 'invalid URI for request')
  if (cut(rest, '/')[0].includes(':')) throw new GoError('first path segment in URL cannot contain colon')
  if (!rest.startsWith('//') || (scheme === '' && (viaRequest || rest.startsWith('///'))))
    return { ...url, path: unescape(rest) }
  const [authority] = cut(rest.slice(2), '/')
  const at = authority.lastIndexOf('@')
  const host = parseHost(authority.slice(at + 1))
  const userinfo = at < 0 ? undefined : parseUserinfo(authority.slice(0, at))
  return { ...url, host, userinfo, path: unescape(rest.slice(authority.length + 2)) }
}

/** Go's `url.Parse`. Throws a `GoError`. */
export function parseUrl(text: string): Url {
  const [reference, fragment = ''] = cut(text, '#')
  let parsing = reference
  try {
    const url = parseReference(reference)
    parsing = text
    return { ...url, fragment: unescape(fragment) }
  } catch (error) {
    throw wrap(`parse ${quote(parsing)}`, error)
  }
}

/** Go's `url.ParseRequestURI`: an absolute URL, or an absolute path. Throws a `GoError`. */
export function checkRequestUri(text: string): void {
  within(`parse ${quote(text)}`, () => parseReference(text, true))
}

/** Go's `URL.Query`, which passes over a pair that it cannot read. */
export function queryOf({ query }: Url): Map<string, string[]> {
  const values = new Map<string, string[]>()
  for (const pair of query.split('&')) {
    if (pair === '' || pair.includes(';') || !accepts(unescape)(pair)) continue
    const [key, value = ''] = cut(pair.replaceAll('+', ' '), '=')
    cached(values, unescape(key), () => []).push(unescape(value))
  }
  return values
}

/** Go's `URL.EscapedPath`, for the URL that `text` spells. A path that is validly escaped stays as it was written. */
export function escapedPath(text: string): string {
  const { path } = parseUrl(text)
  const written = /^(?:[a-z][a-z\d+.-]*:)?(?:\/\/[^/?#]*)?([^?#]*)/i.exec(text)![1]!
  return path !== '' && /^[\w!$&'()*+,;=:@[\]%/.~-]*$/.test(written) ? written : escape(path, 'path')
}

/** The host without its port and brackets. */
export function hostnameOf({ host }: Url): string {
  return host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1')
}

export function formatUrl({ scheme, opaque, userinfo, host, path, query, fragment }: Url): string {
  let text = scheme === '' ? '' : `${scheme}:`
  if (opaque !== '') text += opaque
  else {
    if (host !== '' || userinfo !== undefined || (scheme !== '' && path !== '')) text += '//'
    text += (userinfo === undefined ? '' : `${userinfo}@`) + escape(host, 'host')
    if (path !== '' && path[0] !== '/' && host !== '') text += '/'
    if (text === '' && cut(path, '/')[0].includes(':')) text = './'
    text += path === '*' ? path : escape(path, 'path')
  }
  return text + (query === '' ? '' : `?${query}`) + (fragment === '' ? '' : `#${escape(fragment, 'fragment')}`)
}

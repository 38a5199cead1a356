import { byteText, fromBytes, toBytes, toHex } from '../../go/bytes.ts'
import type { Functions } from '../../go/cel/library.ts'
import { Boxed, type CelMap } from '../../go/cel/values.ts'
import { GoError } from '../../go/error.ts'
import { quote } from '../../go/strconv.ts'
import { within } from '../../go/within.ts'
import { accepts } from './parsed.ts'

type Url = Boxed<readonly [scheme: string, host: string, path: string, query: string, whole: string]>

const PARTS = /^(?:([a-z][a-z\d+.-]*):(?:\/\/([^/?]*))?)?([^?]*)\??(.*)$/is
const BAD_ESCAPE = /%(?![\da-f]{2}).{0,2}/is
const PORT = /:(\d*)$/

/** Go's `url.ParseRequestURI`: an absolute URL, or an absolute path. Throws a `GoError`. */
export function checkRequestUri(text: string): void {
  within(`parse ${quote(text)}`, () => {
    const [, scheme, authority = '', path = ''] = PARTS.exec(text)!
    const host = authority.slice(authority.lastIndexOf('@') + 1)
    const port = host.startsWith('[') ? host.slice(host.lastIndexOf(']') + 1) : (/:[^:]*$/.exec(host)?.[0] ?? '')
    const stray = /[ \\^`{|}#]/.exec(host)?.[0]
    const escape = path.startsWith('/') ? BAD_ESCAPE.exec(path)?.[0] : undefined
    if (/[^ -~\x80-\uffff]/.test(text)) throw new GoError('net/url: invalid control character in URL')
    if (text === '') throw new GoError('empty url')
    if (text.startsWith(':')) throw new GoError('missing protocol scheme')
    if (scheme === undefined && !path.startsWith('/') && text !== '*') throw new GoError('invalid URI for request')
    if (host.startsWith('[') && !host.includes(']')) throw new GoError("missing ']' in host")
    if (!/^(?::\d*)?$/.test(port)) throw new GoError(`invalid port ${quote(port)} after host`)
    if (stray !== undefined) throw new GoError(`invalid character ${quote(stray)} in host name`)
    if (escape !== undefined) throw new GoError(`invalid URL escape ${quote(escape)}`)
  })
}

function url(text: string): Url {
  within('URL parse error during conversion from string', () => checkRequestUri(text))
  const [, scheme = '', authority = '', path = '', query = ''] = PARTS.exec(text.split('#')[0]!)!
  const host = authority.slice(authority.lastIndexOf('@') + 1)
  return new Boxed('kubernetes.URL', [scheme.toLowerCase(), host, path.startsWith('/') ? path : '', query, text])
}

function unescape(text: string): string {
  return fromBytes(toBytes(text.replace(/%([\da-f]{2})/gi, (_, hex: string) => byteText(parseInt(hex, 16)))))
}

/** A path that is validly escaped stays as it was written. */
function escapedPath({ value: [, , path] }: Url): string {
  if (/^[\w!$&'()*+,;=:@[\]%/.~-]*$/.test(path)) return path
  return unescape(path).replace(/[^\w$&+,;=:@/.~-]+/gu, (run) =>
    toHex(toBytes(run)).toUpperCase().replace(/../g, '%$&'),
  )
}

function queryOf({ value: [, , , query] }: Url): CelMap {
  const values = new Map<string, string[]>()
  for (const pair of query.split('&')) {
    if (pair === '' || pair.includes(';') || BAD_ESCAPE.test(pair)) continue
    const [key = '', ...rest] = pair.replaceAll('+', ' ').split('=').map(unescape)
    if (!values.has(key)) values.set(key, [])
    values.get(key)!.push(rest.join('='))
  }
  return values
}

export const URLS: Functions = {
  'url(string): kubernetes.URL': url,
  'isURL(string): bool': accepts(checkRequestUri),
  'kubernetes.URL.getScheme(): string': ({ value: [scheme] }: Url) => scheme,
  'kubernetes.URL.getHost(): string': ({ value: [, host] }: Url) => host,
  'kubernetes.URL.getHostname(): string': ({ value: [, host] }: Url) =>
    host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1'),
  'kubernetes.URL.getPort(): string': ({ value: [, host] }: Url) => PORT.exec(host)?.[1] ?? '',
  'kubernetes.URL.getEscapedPath(): string': escapedPath,
  'kubernetes.URL.getQuery(): map<string, list<string>>': queryOf,
}

import { byteText, fromBytes, toBytes, toHex } from '../../go/bytes.ts'
import type { Functions } from '../../go/cel/library.ts'
import { Boxed, type CelMap } from '../../go/cel/values.ts'
import { accepts } from '../../go/accepts.ts'
import { BAD_ESCAPE, checkRequestUri, URL_PARTS } from '../../go/request-uri.ts'
import { within } from '../../go/within.ts'

type Url = Boxed<readonly [scheme: string, host: string, path: string, query: string, whole: string]>

const PORT = /:(\d*)$/

function url(text: string): Url {
  within('URL parse error during conversion from string', () => checkRequestUri(text))
  const whole = /^\/\/[^/]/.test(text) ? `relative:${text}` : text
  const [, written = '', authority = '', path = '', query = ''] = URL_PARTS.exec(whole.split('#')[0]!)!
  const scheme = whole === text ? written : ''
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

import { accepts } from '../../go/accepts.ts'
import type { Functions } from '../../go/cel/library.ts'
import { Boxed } from '../../go/cel/values.ts'
import { checkRequestUri, escapedPath, hostnameOf, parseUrl, queryOf } from '../../go/url.ts'
import { within } from '../../go/within.ts'

/** It holds the text that it was read from. */
type Url = Boxed<string>

function url(text: string): Url {
  within('URL parse error during conversion from string', () => {
    checkRequestUri(text)
    parseUrl(text)
  })
  return new Boxed('kubernetes.URL', text)
}

export const URLS: Functions = {
  'url(string): kubernetes.URL': url,
  'isURL(string): bool': accepts(checkRequestUri),
  'kubernetes.URL.getScheme(): string': ({ value }: Url) => parseUrl(value).scheme,
  'kubernetes.URL.getHost(): string': ({ value }: Url) => parseUrl(value).host,
  'kubernetes.URL.getHostname(): string': ({ value }: Url) => hostnameOf(parseUrl(value)),
  'kubernetes.URL.getPort(): string': ({ value }: Url) => /:(\d*)$/.exec(parseUrl(value).host)?.[1] ?? '',
  'kubernetes.URL.getEscapedPath(): string': ({ value }: Url) => escapedPath(value),
  'kubernetes.URL.getQuery(): map<string, list<string>>': ({ value }: Url) => queryOf(parseUrl(value)),
}

import { GoError } from './error.ts'
import { quote } from './strconv.ts'
import { within } from './within.ts'

/** Scheme, authority, path and query. */
export const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):(?:\/\/([^/?]*))?)?([^?]*)\??(.*)$/is
export const BAD_ESCAPE = /%(?![\da-f]{2}).{0,2}/is

/** Go's `url.ParseRequestURI`: an absolute URL, or an absolute path. Throws a `GoError`. */
export function checkRequestUri(text: string): void {
  within(`parse ${quote(text)}`, () => {
    const [, scheme, authority = '', path = ''] = URL_PARTS.exec(text)!
    const host = authority.slice(authority.lastIndexOf('@') + 1)
    const port = host.startsWith('[') ? host.slice(host.lastIndexOf(']') + 1) : (/:[^:]*$/.exec(host)?.[0] ?? '')
    const stray = /[ \\^`{|}#]/.exec(host)?.[0]
    // A host may escape only what is not ASCII.
    const escape =
      /%(?!25|[89a-f][\da-f]).{0,2}/i.exec(host)?.[0] ?? (path.startsWith('/') ? BAD_ESCAPE.exec(path)?.[0] : undefined)
    const user = authority.slice(0, authority.length - host.length)
    if (/[^ -~\x80-\uffff]/.test(text)) throw new GoError('net/url: invalid control character in URL')
    if (text === '') throw new GoError('empty url')
    if (text.startsWith(':')) throw new GoError('missing protocol scheme')
    if (scheme === undefined && !path.startsWith('/') && text !== '*') throw new GoError('invalid URI for request')
    if (host.startsWith('[') && !host.includes(']')) throw new GoError("missing ']' in host")
    if (!/^(?::\d*)?$/.test(port)) throw new GoError(`invalid port ${quote(port)} after host`)
    if (stray !== undefined) throw new GoError(`invalid character ${quote(stray)} in host name`)
    if (/[^\w.:~!$&'()*+,;=%@-]/.test(user)) throw new GoError('net/url: invalid userinfo')
    if (escape !== undefined) throw new GoError(`invalid URL escape ${quote(escape)}`)
  })
}

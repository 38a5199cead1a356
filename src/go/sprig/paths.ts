import { fail, fn, recovering, type Functions } from '../template/function.ts'
import { kindOf, underlying, type Dict } from '../template/values.ts'
import { formatUrl, hostnameOf, parseUrl, type Url } from '../url.ts'
import { own } from '../value.ts'
import { NIL_PANIC } from './lists.ts'

/** Go's `path.Clean`. */
function cleanPath(path: string): string {
  const rooted = path.startsWith('/')
  const kept: string[] = []
  for (const part of path.split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop()
    else if (part !== '' && part !== '.' && !(part === '..' && rooted)) kept.push(part)
  }
  return (rooted ? '/' : '') + kept.join('/') || '.'
}

const base = fn('path string', (path) => (path === '' ? '.' : (path.split('/').findLast(Boolean) ?? '/')))
const dir = fn('path string', (path) => cleanPath(path.slice(0, path.lastIndexOf('/') + 1)))
const clean = fn('path string', cleanPath)
const ext = fn('path string', (path) =>
  path.lastIndexOf('.') > path.lastIndexOf('/') ? path.slice(path.lastIndexOf('.')) : '',
)
const isAbs = fn('path string', (path) => path.startsWith('/'))

function parseOrPanic(text: string, what: string): Url {
  return recovering(
    () => parseUrl(text),
    (message) => fail(`unable to parse ${what}: ${message}`),
  )
}

function urlJoin(parts: Dict): string {
  const [scheme = '', host = '', path = '', query = '', opaque = '', fragment = '', user] =
    'scheme host path query opaque fragment userinfo'.split(' ').map((key) => {
      const value = own(parts, key)
      if (value === null) fail(NIL_PANIC)
      if (value === undefined || kindOf(value) === 'string') return underlying(value ?? '') as string
      return fail(`unable to parse ${key} key, must be of type string, but ${kindOf(value)} found`)
    })
  const userinfo = user === '' ? undefined : parseOrPanic(`proto://${user}@host`, 'userinfo in dict').userinfo
  return formatUrl({ scheme, host, path, query, opaque, fragment, userinfo })
}

/** Paths and URLs. A function runs on Linux, so the `os` forms are the same. */
export const paths: Functions = {
  base,
  dir,
  clean,
  ext,
  isAbs,
  osBase: base,
  osDir: dir,
  osClean: clean,
  osExt: ext,
  osIsAbs: isAbs,
  urlJoin: fn('parts dict', (parts, { budget }) => {
    budget.walk(parts)
    return urlJoin(parts)
  }),
  urlParse: fn(
    'url string',
    (text) => {
      const url = parseOrPanic(text, 'url')
      return { ...url, hostname: hostnameOf(url), userinfo: url.userinfo ?? '' }
    },
    { cost: 60 },
  ),
}

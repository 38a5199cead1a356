import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('paths', () => {
  it.each([
    ['list (base "/a/b/") (dir "a") (clean "/../a/./b/..") (ext "a.b/c") (base "")', '[b . /a  .]'],
    [
      'urlParse "HTTP://u%40:p@[::1]:80/a%20b?q=%20#f%20"',
      'map[fragment:f  host:[::1]:80 hostname:::1 opaque: path:/a b query:q=%20 scheme:http userinfo:u%40:p]',
    ],
    ['urlParse "mailto:a@b"', 'map[fragment: host: hostname: opaque:a@b path: query: scheme:mailto userinfo:]'],
    ['urlParse "1:a"', 'error: unable to parse url: parse "1:a": first path segment in URL cannot contain colon'],
    ['urlParse "//a[::1]"', 'error: unable to parse url: parse "//a[::1]": invalid IP-literal'],
    ['urlParse "/%zz"', 'error: unable to parse url: parse "/%zz": invalid URL escape "%zz"'],
    ['urlJoin (dict "scheme" "s" "host" "h" "path" "a b" "userinfo" "u:p" "query" "q")', 's://u:p@h/a%20b?q'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})

import { describe, expect, it } from 'vitest'
import { LimitError } from '../../go/limit.ts'
import { compileRule } from './rule.ts'

const run = (text) => compileRule(text, {}).evaluate(null)

describe('the language and its libraries', () => {
  it.each([
    '7 / 2 == 3 && -7 % 2 == -1 && 1u + 2u == 3u && 1 < 1.5 && dyn(1) == 1.0',
    '-9223372036854775808 < 0 && int(2.9) == 2 && string(1e6) == "1e+06" && double("1.5") == 1.5',
    '(1 / 0 == 1 || true) && !(1 / 0 == 1 && false) && [0, 1].exists(n, 1 / n == 1)',
    'size("é😀") == 2 && size(b"é") == 2 && string(b"ab" + b"c") == "abc" && type(1) == int',
    '{"a": 1}.a == 1 && "a" in {"a": 1} && !has({"a": 1}.b) && {"__proto__": 1}.size() == 1',
    '[1, 2, 3].map(n, n > 1, n * 2) == [4, 6] && [1, 2].exists_one(n, n == 2) && [1, 2].filter(n, n < 2) == [1]',
    '[5, 6].all(i, n, n == i + 5) && {"a": 1}.transformMap(k, v, v + 1) == {"a": 2}',
    '["a"].transformMapEntry(i, k, {k: i}) == {"a": 0} && ["a"].transformList(i, k, i) == [0]',
    '[?optional.none(), ?optional.of(1), 2] == [1, 2] && {?"a": {"b": 1}.?c}.size() == 0',
    '{"a": {"b": 1}}.?x.b.orValue(2) == 2 && [1][?3].or(optional.of(4)).optMap(n, n + 1).value() == 5',
    '!optional.ofNonZeroValue("").hasValue() && [1, 2].last().value() == 2',
    '"a,b,c".split(",", 2) == ["a", "b,c"] && "aaa".replace("a", "b", 2) == "bba" && "ab".replace("", "-") == "-a-b-"',
    '"😀ab".indexOf("b") == 2 && "aba".lastIndexOf("a", 1) == 0 && "😀ab".substring(1, 2) == "a" && "ab".charAt(2) == ""',
    '" A ".trim().lowerAscii() == "a" && ["a", "b"].join("-") == "a-b" && strings.quote("a\\n") == "\\"a\\\\n\\""',
    '"%d%% of %s, %.1f, %x".format([5, ["a", 1], 2.25, "a"]) == "5% of [\\"a\\", 1], 2.2, 61"',
    '"ab1".matches("(?i)^AB\\\\d$") && "a1b22".findAll("[0-9]+") == ["1", "22"] && "a".find("b") == ""',
    '[3, 1].sort() == [1, 3] && [[1], [2]].flatten() == [1, 2] && [1, 1].distinct() == lists.range(2).slice(1, 2)',
    '["bb", "a"].sortBy(s, size(s)) == ["a", "bb"] && [1, 2].sum() == 3 && [1.5, 0.5].min() == 0.5 && [1, 2].isSorted()',
    'sets.equivalent([1, 2, 2], [2, 1]) && !sets.intersects([1], [2]) && [1, 2, 1].lastIndexOf(1) == 2',
    'timestamp("2024-02-29T23:00:00Z") + duration("1h30m") == timestamp("2024-03-01T02:30:00+02:00")',
    'string(duration("90s")) == "90s" && string(timestamp("2024-01-01T00:00:00.50Z")) == "2024-01-01T00:00:00.5Z"',
    'timestamp(0).getHours("Asia/Tokyo") == 9 && timestamp(86400).getDayOfYear() == 1 && duration("2h").getMinutes() == 120',
    'quantity("1Gi").isGreaterThan(quantity("1G")) && quantity("500m").add(1) == quantity("1.5") && !isQuantity("1 Gi")',
    'quantity("2k").asInteger() == 2000 && !quantity("1000m").isInteger()',
    'cidr("10.0.0.0/16").containsCIDR("10.0.4.0/24") && !cidr("10.0.0.0/16").containsIP("10.1.0.1")',
    'string(cidr("2001:DB8:0::1/32").masked()) == "2001:db8::/32" && ip("::1").isLoopback() && ip("::").isUnspecified()',
    '!isIP("1.2.3.04") && !isIP("::ffff:1.2.3.4") && !isCIDR("1.2.3.4/33") && ip("10.0.0.1").isGlobalUnicast()',
    'url("HTTPS://u@[::1]:80/a b?k=1&k=a+b#f").getQuery() == {"k": ["1", "a b"]} && !isURL("example.org")',
    'url("https://[::1]:80/a b").getHostname() == "::1" && url("/a b").getEscapedPath() == "/a%20b"',
    'semver("1.2.3-rc.2").isLessThan(semver("1.2.3-rc.10")) && semver("1.2.3-a").isLessThan(semver("1.2.3"))',
    '!format.dns1123Label().validate("a-1").hasValue() && format.named("uuid").value().validate("x").hasValue()',
    '!format.dns1123LabelPrefix().validate("a-").hasValue() && !format.named("nope").hasValue()',
    '.5 + 1e3 == 1000.5 && type(duration("1s")) == google.protobuf.Duration && "ab".indexOf("", 9) == 9',
    'string(timestamp("2024-03-01T10:00:00+02:00") + duration("90m")) == "2024-03-01T11:30:00+02:00"',
    '"%.1e".format([2.5]) == "2.500000×10⁰⁰" && url("//a/b").getHost() == "a" && !isURL("https://u s@a/")',
    'format.dns1123Label().validate("a.b").value() == ["must not contain dots"]',
    '!isSemver("v1.2") && semver("v1.02", true).minor() == 2 && semver("1.0.0+a") == semver("1.0.0+b")',
  ])('%s', (text) => {
    expect(run(text)).toBe(true)
  })

  it.each([
    ['{"a": 1}.b == 1', 'no such key: b'],
    ['[1][1] == 1', 'index out of bounds: 1'],
    ['[1][dyn(1.5)] == 1', 'unsupported index value 1.5 in list'],
    ['dyn(1).startsWith("a")', 'no such overload'],
    ['1 % 0 == 1', 'modulus by zero'],
    ['9223372036854775807 + 1 > 0', 'integer overflow'],
    ['dyn(1.0) + 1 == 2', 'no such overload'],
    ['int("v1") > 0', "type conversion error from 'string' to 'int'"],
    ['optional.none().value()', 'optional.none() dereference'],
    ['ip("1.2.3").family() == 4', 'ParseAddr("1.2.3"): IPv4 address too short'],
    ['ip("1::2::3")', 'ParseAddr("1::2::3"): multiple :: in address (at ":3")'],
    ['ip("1:2:3")', 'ParseAddr("1:2:3"): address string too short'],
    ['dyn("a").all(x, true)', "got 'types.String', expected iterable type"],
    ['dyn(5).startsWith("a")', /^no such overload$/],
    ['url("a").getHost()', 'URL parse error during conversion from string: parse "a": invalid URI for request'],
    [
      '1 == 1.0',
      "ERROR: <input>:1:3: found no matching overload for '_==_' applied to '(int, double)'\n | 1 == 1.0\n | ..^",
    ],
    ['"a".nope()', "1:9: undeclared reference to 'nope' (in container '')"],
    ['has(self)', 'invalid argument to has() macro'],
    ['1 >', 'Syntax error'],
    ['!'.repeat(50_000) + 'true', 'max recursion depth exceeded'],
  ])('%# fails in the words of cel-go', (text, message) => {
    expect(() => run(text)).toThrow(message)
  })

  it.each([
    'lists.range(1000).all(a, lists.range(1000).all(b, lists.range(1000).all(c, true))) || true',
    'lists.range(9223372036854775807).size() > 0',
    '["aaaaaaaaaa"]' + '.map(s, s.replace("", s))'.repeat(9) + '.size() > 0',
  ])('%# stops at the cost limit', (text) => {
    expect(() => run(text)).toThrow(LimitError)
  })
})

describe('a schema', () => {
  const properties = {
    ratio: { type: 'number' },
    'max-age': { type: 'string', format: 'duration' },
    namespace: { type: 'string', nullable: true },
    zones: { type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'string' } },
  }
  const schema = { type: 'object', properties }

  it('types the values', () => {
    const rule = 'self.ratio / 2.0 == 0.5 && self.max__dash__age == duration("48h") && !has(self.__namespace__)'
    expect(compileRule(rule, schema).evaluate({ ratio: 1n, 'max-age': '2d', namespace: null })).toBe(true)
  })

  it('compares sets in any order', () => {
    const rule = compileRule('self.zones == oldSelf.zones', schema)
    expect([rule.usesOldSelf, rule.evaluate({ zones: ['a', 'b'] }, { zones: ['b', 'a'] })]).toEqual([true, true])
  })

  it('gives an optional old value', () => {
    expect(compileRule('oldSelf.hasValue()', schema, { optionalOldSelf: true }).evaluate({})).toBe(false)
  })

  it('shows metadata only at the root', () => {
    const text = 'self.metadata.name'
    expect(compileRule(text, schema, { isRoot: true }).evaluate({ metadata: { name: 'a' } })).toBe('a')
    expect(() => compileRule(text, schema)).toThrow("undefined field 'metadata'")
  })
})

it('adds to a set or a map list only what it lacks', () => {
  const set = { type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'string' } }
  expect(compileRule("self + ['a', 'c'] == ['c', 'b', 'a']", set).evaluate(['a', 'b'])).toBe(true)
  const items = { type: 'object', properties: { k: { type: 'string' }, v: { type: 'integer' } } }
  const keyed = { type: 'array', 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['k'], items }
  const rule = compileRule('(oldSelf + self).map(x, x.v) == [3, 2]', keyed)
  expect(
    rule.evaluate(
      [{ k: 'a', v: 3n }],
      [
        { k: 'a', v: 1n },
        { k: 'b', v: 2n },
      ],
    ),
  ).toBe(true)
})

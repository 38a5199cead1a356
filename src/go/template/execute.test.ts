import { describe, expect, it } from 'vitest'
import { rendered } from '../testing/render.ts'

// The expected values were recorded from Go 1.26.

describe('control', () => {
  it.each([
    ['{{ range $i, $x := .l }}{{ if eq $i 1 }}{{ continue }}{{ end }}{{ $i }}={{ $x }};{{ end }}', '0=a;2=<no value>;'],
    ['{{ range 5 }}{{ if gt . 1 }}{{ break }}{{ end }}{{ . }}{{ end }}', '01'],
    ['{{ $k := 0 }}{{ $v := 0 }}{{ range $k, $v = .m }}{{ end }}{{ $k }} {{ $v }}', 'z <no value>'],
    ['{{ range .n }}{{ typeOf . }} {{ end }}{{ range .e }}{{ else }}none{{ end }}', 'int64 int64 int64 none'],
    ['{{ range 2 }}a{{ range $.e }}{{ else }}{{ break }}{{ end }}b{{ end }}', 'abab'],
    ['{{ $x := 1 }}{{ if true }}{{ $x := 2 }}{{ end }}{{ $x }}{{ with 3 }}{{ $x = . }}{{ end }}{{ $x }}', '13'],
    ['{{ or .z .no 0 }} {{ and 1 .s }} {{ 2 | and 1 }} {{ or 1 (fail "no") }}', '0 hello 2 1'],
    [
      '{{ .no.a.b }} {{ (.z).a }} {{ index .m "no" }} {{ index .s 1 }} {{ len "é" }}',
      '<no value> <no value> <no value> 101 2',
    ],
    [
      '{{ html "<a href=\'x\'>" }} {{ js "a=\'\\n" }} {{ urlquery "a b/é" .no }}',
      "&lt;a href=&#39;x&#39;&gt; a\\u003D\\'\\u000A a+b%2F%C3%A9%3Cno+value%3E",
    ],
    [
      '{{ eq .z nil }} {{ eq .s "a" "hello" }} {{ lt "a" "😀" }} {{ eq (index "a" 0) 97 }} {{ ge .f 2.5 }}',
      'true true true true true',
    ],
  ])('%s', (text, expected) => {
    expect(rendered(text)).toBe(expected)
  })
})

describe('errors', () => {
  it.each([
    ['é {{ .z.a }}', 'error at 1:8: at <.z.a>: nil pointer evaluating interface {}.a'],
    ['{{ range .l }}{{ .a }}{{ end }}', "error at 1:17: at <.a>: can't evaluate field a in type interface {}"],
    ['{{ (1) 2 }}', "error at 1:3: at <(1) 2>: can't give argument to non-function 1"],
    ['{{ 18446744073709551615 }}', 'error at 1:3: at <18446744073709551615>: 18446744073709551615 overflows int'],
    ['{{ upper nil }}', 'error at 1:9: at <nil>: cannot assign nil to string'],
    ['{{ upper .z }}', 'error at 1:9: at <.z>: wrong type for value; expected string; got interface {}'],
    ['{{ lt .t true }}', 'error at 1:3: at <lt .t true>: error calling lt: invalid type for comparison'],
    [
      '{{ eq .l .m }}',
      'error at 1:3: at <eq .l .m>: error calling eq: non-comparable types [a %!s(int64=1) <nil>]: []interface {}, map[string]interface {}: map[a:x b:map[c:0] z:<nil>]',
    ],
    ['{{ index .s 5 }}', 'error at 1:3: at <index .s 5>: error calling index: reflect: string index out of range'],
    ['{{ index .n 0 }}', "error at 1:3: at <index .n 0>: error calling index: can't index item of type int64"],
    [
      '{{ index .m nil }}',
      'error at 1:3: at <index .m nil>: error calling index: value is nil; should be of type string',
    ],
    ['{{ len .n }}', 'error at 1:3: at <len .n>: error calling len: len of type int64'],
    ['{{ len .z }}', 'error at 1:3: at <len .z>: error calling len: len of nil pointer'],
    [
      '{{ len .no }}',
      'error at 1:3: at <len .no>: error calling len: reflect: call of reflect.Value.Type on zero Value',
    ],
    ['{{ call nil }}', 'error at 1:3: at <call nil>: error calling call: call of nil'],
    [
      '{{ define "a" }}\n{{ len 1 }}{{ end }}{{ template "a" }}',
      'error at 2:3: executing "a" at <len 1>: error calling len: len of type int',
    ],
  ])('%s', (text, expected) => {
    expect(rendered(text)).toBe(expected)
  })
})

import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26.

describe('Sprintf', () => {
  it.each([
    ['printf "%5d|%-5d|%05d|%+d|% d|%.3d" 1 2 -3 4 5 6', '    1|2    |-0003|+4| 5|006'],
    [
      'printf "%b %o %#o %O %x %#X %c %q %U %#U" 5 8 8 8 255 255 233 233 233 233',
      "101 10 010 0o10 ff 0XFF é 'é' U+00E9 U+00E9 'é'",
    ],
    ['printf "%.0f %.0f %.1f %.2f %8.3f %08.2f" 0.5 1.5 0.25 2.675 3.14159 -1.5', '0 2 0.2 2.67    3.142 -0001.50'],
    [
      'printf "%e %.2E %g %G %.3g %#g %v %v" 1234.5 1234.5 1e-5 1e21 1234.5 1.0 1e6 100000.0',
      '1.234500e+03 1.23E+03 1e-05 1E+21 1.23e+03 1.00000 1e+06 100000',
    ],
    ['printf "%x %.1x %b" 1.5 1.99 1.0', '0x1.8p+00 0x1.0p+01 4503599627370496p-52'],
    [
      'printf "%6s|%-6s|%.2s|%q|%+q|%#q|%x|% #x" "é" "a" "éèe" "a\\n" "é" "a" "é" "ab"',
      '     é|a     |éè|"a\\n"|"\\u00e9"|`a`|c3a9|0x61 0x62',
    ],
    ['printf "%v %d %s" .m .l .l', 'map[a:x b:map[c:0] z:<nil>] [%!d(string=a) 1 <nil>] [a %!s(int64=1) <nil>]'],
    [
      'printf "%#v %#v %T %T" .m (splitList "," "a") .n nil',
      'map[string]interface {}{"a":"x", "b":map[string]interface {}{"c":0}, "z":interface {}(nil)} []string{"a"} int64 <nil>',
    ],
    ['printf "%[2]d %[1]d %[3]*d %[9]d" 1 2 3', '2 1 %!d(MISSING) %!d(BADINDEX)'],
    ['printf "%d %s %t %z %" .f nil "a" 1', '%!d(float64=2.5) %!s(<nil>) %!t(string=a) %!z(int=1) %!(NOVERB)'],
    ['printf "%d %d" 1', '1 %!d(MISSING)'],
    ['printf "%d" 1 "a" nil', '1%!(EXTRA string=a, <nil>)'],
    ['printf "%*d %.*f" "a" 1 -1 1.5', '%!(BADWIDTH)1 %!(BADPREC)1.500000'],
    ['printf "%99999999d" 1', '%!(NOVERB)%!(EXTRA int=1)'],
    ['print 1 2 "a" 3 nil', '1 2a3 <nil>'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})

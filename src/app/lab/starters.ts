function text(type: string, settings: string): string {
  return `type: string\nstring:\n  type: ${type}\n  ${settings}`
}

function math(type: string, settings: string): string {
  return `type: math\nmath: {type: ${type}, ${settings}}`
}

const CONVERSIONS = 'ToUpper ToLower ToBase64 FromBase64 ToJson ToSha1 ToSha256 ToSha512 ToAdler32'.split(' ')

/** The YAML that each kind of transform starts as, by its name in the menu. */
export const STARTERS: Readonly<Record<string, string>> = {
  map: 'type: map\nmap:\n  small: t3.small\n  large: m5.large',
  match:
    'type: match\nmatch:\n  patterns:\n  - {type: literal, literal: dev, result: small}\n' +
    '  - {type: regexp, regexp: ^prod, result: large}\n  fallbackValue: medium',
  'math Multiply': math('Multiply', 'multiply: 1024'),
  'math ClampMin': math('ClampMin', 'clampMin: 1'),
  'math ClampMax': math('ClampMax', 'clampMax: 100'),
  'string Format': text('Format', 'fmt: "%vMi"'),
  'string TrimPrefix': text('TrimPrefix', 'trim: https://'),
  'string TrimSuffix': text('TrimSuffix', 'trim: .example.org'),
  'string Regexp': text('Regexp', "regexp: {match: '(\\d+)', group: 1}"),
  'string Join': text('Join', 'join: {separator: ","}'),
  'string Replace': text('Replace', 'replace: {search: ".", replace: "-"}'),
  ...Object.fromEntries(CONVERSIONS.map((name) => [`string ${name}`, text('Convert', `convert: ${name}`)])),
  ...Object.fromEntries(
    ['string', 'int64', 'float64', 'bool'].map((type) => [
      `convert to ${type}`,
      `type: convert\nconvert: {toType: ${type}}`,
    ]),
  ),
  'convert a quantity': 'type: convert\nconvert: {toType: float64, format: quantity}',
  'convert JSON to an object': 'type: convert\nconvert: {toType: object, format: json}',
  'convert JSON to an array': 'type: convert\nconvert: {toType: array, format: json}',
}

// What to write, for the failures that users meet most. Each pattern is matched against Go's message.

type Hint = readonly [RegExp, (match: RegExpExecArray) => string]

const HELM_ONLY: Readonly<Record<string, string>> = {
  tpl: 'Use define and include.',
  required: 'Write {{ if not $x }}{{ fail "…" }}{{ end }}.',
  lookup: 'Ask for the object with an ExtraResources document.',
  toToml: 'Print the text yourself.',
}

const HINTS: readonly Hint[] = [
  [
    /^function "(tpl|required|lookup|toToml)" not/,
    ([, name]) => `That is one of Helm's own functions. ${HELM_ONLY[name!]}`,
  ],
  [
    /^function "get[A-Z]\w{12,}" not/,
    () => 'Patchbay matches function-go-templating v0.12.2; a later release may have it.',
  ],
  [/^function "(env|expandenv)" not/, () => 'The function leaves out what reads its environment.'],
  [/^function "(elif|elseif|elsif)" not/, () => 'Write else if.'],
  [/^bad character U\+002D/, () => 'A name with a dash cannot follow a dot. Write index .map "the-name".'],
  [/^bad character U\+005B|^unexpected "\.\d/, () => 'To take an item of a list, write index .list 0.'],
  [/^unexpected "[=&!<>]" in operand/, () => 'Operators are functions that come first: eq $a $b, and $a $b.'],
  [/^unexpected EOF/, () => 'This block has no {{ end }}.'],
  [/^undefined variable/, () => 'Declare it with := before this, and outside any block that has ended.'],
  [
    /expected int; got (int64|float64)/,
    () => "The XR's numbers and the results of add are not of type int. Pass it through int.",
  ],
  [/expected string; got (u?int|float|bool|v1\.|common\.|\[\]uint8)/, () => 'Pass it through toString.'],
  [/expected string; got (map|\[\])/, () => 'Pass it through toYaml or toJson first.'],
  [/^invalid value; expected/, () => 'Give it a default, or guard it with {{ with }}.'],
  [/incompatible types for comparison/, () => 'Convert one side with int, float64 or toString.'],
  [
    /^nil pointer evaluating/,
    () => 'A field under a null fails even before | default. Guard the parent with {{ with }}.',
  ],
  [/^wrong number of args for (not|eq|ne|and|or)\b/, () => 'Put each inner call in parentheses.'],
  [
    /^can't evaluate field (observed|desired|context) in type/,
    () => 'Inside range and with, the dot is the item; the request is $.',
  ],
  [/error calling dig: interface conversion: interface \{\} is nil/, () => 'Give dig a map: (.x | default dict).'],
  [/error calling slice: .* but string/, () => 'This slice takes only lists. For text, use substr or trunc.'],
  [
    /is missing required ".*composition-resource-name"/,
    () => 'Add {{ setResourceNameAnnotation "a-name" }} under metadata.annotations.',
  ],
  [
    /annotation value "Unknown"/,
    () =>
      'That is the status of a condition that is not there yet. Print "True" only when it is True, and else "False".',
  ],
  [/^invalid Yaml document separator/, () => 'A -}} or {{- beside the --- has removed its line break.'],
  [/^Object 'Kind' is missing/, () => 'Each document between --- lines needs an apiVersion and a kind.'],
  [
    /^cannot read tmpl from the folder/,
    () => 'Add the template files to the workspace, in a folder of that name or with names that end in .tmpl.',
  ],
]

export function hintFor(problem: string): string | undefined {
  for (const [pattern, advise] of HINTS) {
    const match = pattern.exec(problem)
    if (match !== null) return advise(match)
  }
  return undefined
}

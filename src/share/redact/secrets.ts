import type { File } from '../../workspace/workspace.ts'
import { apart, matchesIn, unquoted, type Find } from './finds.ts'
import { secretDataIn } from './secret-data.ts'

const NAME = String.raw`(?:password|passwd|passphrase|token|(?:client|app)[_-]?secret|(?:api|access|account|private)[_-]?key)`
const VALUE = String.raw`("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s"'#,;}\\]+)`

/** Credentials that are known by their shape. */
const SHAPES: readonly RegExp[] = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)*([\w+/=](?:[\w+/=\s]|\\n)*?[\w+/=])(?:\s|\\n){0,200}(?:-----END|$)/dg,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg,
  /\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,}|AIza[\w-]{35})/dg,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/dg,
  /\bBearer ([\w.~+/=-]{20,})/dg,
]

/** Values that are credentials by what they are called. */
const NAMED: readonly RegExp[] = [
  new RegExp(String.raw`(?:${NAME}|secret[_-]key)["']?(?::[ \t]+|(?<=["']):|[ \t]?=[ \t]?)${VALUE}`, 'dgi'),
  new RegExp(String.raw`\bname: ["']?[\w.-]{0,80}(?:${NAME}|secret)["']?\s+value: ${VALUE}`, 'dgi'),
  /:\/\/[^\s:/@]*:([^\s/@]+)@/dg,
]

/** What stands where a credential would, and is none: a template, a variable, a field path, a switch or a structure. */
const NO_CREDENTIAL =
  /^.{0,3}$|\{\{|%[sv]|^[$<*&[{(|>_]|\?\.|\[$|^(?:true|false|null|none|required|optional|enabled|disabled)$|^(?:var|spec|status|metadata|data|oxr|params|option)\b[.?(]/i

/** What `redact` puts in the place of a secret. */
const REDACTED = /^redacted-\d+$/

/** The data of Secrets, and the passwords, keys and tokens anywhere else, in the order of the files. */
export function findSecrets(files: readonly File[]): Find[] {
  return files.flatMap((file) => {
    const matches = (pattern: RegExp): Find[] => matchesIn(file.name, file.text, 'credential', pattern)
    const named = NAMED.flatMap(matches)
      .map(unquoted)
      .filter(({ value }) => !NO_CREDENTIAL.test(value))
    return apart([...secretDataIn(file), ...SHAPES.flatMap(matches), ...named]).filter(
      ({ value }) => !REDACTED.test(value),
    )
  })
}

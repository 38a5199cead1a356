import type { File } from '../../workspace/workspace.ts'
import { matchesIn, type Find } from './finds.ts'

/** AWS accounts, Azure subscriptions and tenants, and GCP projects. An object's `uid` is none of them. */
const ACCOUNTS: readonly RegExp[] = [
  /(?<!uid"?: ?["']?)\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/dgi,
  /(?<![\da-f]{4}-[\da-f]{4}-|\d\.)\b\d{12}\b/dg,
  /\b(?:project(?:_?id)?"?: ["']?|projects\/)([a-z][a-z\d-]{4,28}[a-z\d])(?![\w.(-])/dgi,
  /@([a-z\d-]{6,30})\.iam\.gserviceaccount\.com/dg,
]

const ENDINGS = 'com|net|org|io|dev|co|cloud|tech|ai|biz|edu|gov|internal|corp|lan|local|eu|us|uk|de|fr|nl|ch|ca|au|jp'

/** A host name is known by `://` or `@` before it, or else by its ending: field paths have dots too. */
const HOSTS: readonly RegExp[] = [
  /(?<=:\/\/|\w@)(?:[a-z\d-]{1,63}\.){1,10}[a-z]{2,}(?![\w-]|\.\w)/dg,
  new RegExp(String.raw`(?<![\w$-]|[\w$)\s]\.)(?:[a-z\d-]{1,63}\.){1,10}(?:${ENDINGS})(?![\w(-]|\.\w)`, 'dg'),
  /(?<![\w.-])(?:\d{1,3}\.){3}\d{1,3}(?![\w-]|\.\d|\/(?:1?\d|2[0-3])\b)/dg,
]

/** Names that belong to everyone, many of which mean something to Crossplane or a cloud. */
const PUBLIC_HOST = new RegExp(
  [
    String.raw`(?:^|\.)(?:crossplane|upbound|k8s|x-k8s|kubernetes|github|docker|quay|ghcr|gcr|cert-manager|argoproj|fluxcd|external-secrets)\.io$`,
    String.raw`(?:^|\.)(?:github|githubusercontent|gitlab|googleapis|google|gserviceaccount|amazon|microsoft|coreos)\.com$`,
    String.raw`(?:^|\.)(?:example\.\w+|example|kcl\.dev|helm\.sh|cluster\.local|apache\.org)$`,
    String.raw`^(?:[\w-]+\.){0,2}amazonaws\.com$`,
    String.raw`^(?:spec|status|metadata|data|self)\.`,
    String.raw`^(?:0|10|127|255|169\.254|192\.168|198\.1[89]|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+$`,
  ].join('|'),
)

export function findAccounts({ name, text }: File): Find[] {
  return ACCOUNTS.flatMap((pattern) => matchesIn(name, text, 'account', pattern)).filter(
    ({ value }) => value !== 'default',
  )
}

/** The API groups that the files use. */
export function groupsIn(files: readonly File[]): Set<string> {
  const pattern = /(?<=\b(?:apiVersion|group)"?: ?["']?)[a-z\d.-]+/g
  return new Set(files.flatMap(({ text }) => text.match(pattern) ?? []).filter((group) => group.includes('.')))
}

/** Host names and public addresses. Of a name within an API group only the group counts, as an XRD's name must end in it. */
export function findHosts({ name, text }: File, groups: ReadonlySet<string>): Find[] {
  return HOSTS.flatMap((pattern) => matchesIn(name, text, 'host', pattern))
    .filter(({ value }) => !PUBLIC_HOST.test(value))
    .map((find) => {
      const suffixes = find.value.split('.').map((_label, index, labels) => labels.slice(index).join('.'))
      const value = suffixes.find((suffix) => groups.has(suffix)) ?? find.value
      return { ...find, value, range: { ...find.range, start: find.range.end - value.length } }
    })
}

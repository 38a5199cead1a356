/**
 * A guess at a kind's Terraform type, which no CRD states. Upjet's default takes the group from a type's second word and
 * the kind from the rest, but providers often rename both. `descriptions` come from the Terraform provider's manual, and
 * now and then name the type.
 */
export function likelyType(provider: string, service: string, kind: string, descriptions: readonly string[]): string {
  const words = kind
    .replaceAll('IPv', 'Ipv')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase()
  const prefix = service === provider ? '' : prefixFor(service, words)
  const byRule = `${provider}_${prefix}${words}`
  const mentioned = new Set(descriptions.flatMap((text) => text.match(/\b[a-z\d]+(?:_[a-z\d]+)+/g) ?? []))
  const spellings = [byRule, `${provider}_${service}_${words}`, `${provider}_${words}`].map(squashed)
  return spellings.flatMap((spelling) => [...mentioned].find((name) => squashed(name) === spelling) ?? [])[0] ?? byRule
}

function squashed(name: string): string {
  return name.replaceAll('_', '')
}

/** What a group adds before the kind's words: nothing that they say already. */
function prefixFor(service: string, words: string): string {
  const singular = service.replace(/(?<=\w{3}[^sui])s$/, '')
  if (squashed(words).includes(singular)) return ''
  const [first = ''] = words.split('_')
  const stem = [service, singular].find((name) => name.endsWith(first))
  return `${stem === undefined ? service : stem.slice(0, -first.length)}_`.replace(/^_/, '')
}

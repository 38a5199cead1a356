import type { SensitiveKind } from '../../share/redact/finds.ts'

export const KIND_WORDS: Readonly<Record<SensitiveKind, string>> = {
  secret: 'Secret data',
  credential: 'Credential',
  account: 'Account',
  host: 'Host',
  word: 'Word',
}

/** Enough of a value to know it by. A secret is never shown whole, as the screen may be shared too. */
export function glimpse(kind: SensitiveKind, value: string): string {
  if (kind !== 'secret' && kind !== 'credential') return value
  return `${value.slice(0, Math.min(value.length >> 2, 4))}••••`
}

import type { ChecksPack, ValueCheck, ValueChecks } from './value-check.ts'

const NOT_AN_ID: ValueCheck = [
  { pattern: '^($|[^s]|s($|[^g]|g($|[^-])))', says: 'invalid value for {key} (cannot begin with sg-)' },
]

/** Checks that no made-up value brings to light. */
const EXTRA_CHECKS: ChecksPack = {
  aws_security_group: { name: [NOT_AN_ID], name_prefix: [NOT_AN_ID] },
  aws_vpc: {
    cidr_block: [
      [
        {
          prefixBits: [16, 28],
          says: 'expected "{key}" to contain a network Value with between 16 and 28 significant bits, got: {bits}',
        },
      ],
    ],
  },
}

export function withExtraChecks(type: string, probed: ValueChecks): ValueChecks {
  const added = Object.entries(EXTRA_CHECKS[type] ?? {}).map(
    ([path, checks]) => [path, [...(probed[path] ?? []), ...checks]] as const,
  )
  return { ...probed, ...Object.fromEntries(added) }
}

import { rosterOf, type Member } from '../explain/roster.ts'
import type { Run } from '../explain/rule.ts'

/** The XR that a resource is, claims or belongs to. With none selected, the first. */
export function selectedXr(run: Run, resource: string | undefined): Member | undefined {
  const { members } = rosterOf(run)
  const member = members.find(({ id }) => id === resource) ?? members.find(({ role }) => role === 'xr')
  if (member?.role === 'claim') return members.find(({ parent }) => parent === member)
  return member?.role === 'composed' ? member.parent : member
}

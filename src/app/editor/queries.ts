import { verdictsAt, type PatchVerdict } from '../../explain/verdicts/index.ts'
import { stepOf, type Session } from '../worker/session.ts'

export function verdicts(session: Session, step: number): PatchVerdict[] {
  return verdictsAt(session.run, stepOf(session, step))
}

import { resultOf, type Result } from '../../share/result.ts'
import type { Session } from '../worker/session.ts'

export function result({ run }: Session, _args: null): Result | undefined {
  return resultOf(run)
}

import type { Settings } from '../../engine/settings.ts'
import { findFocus, type Focus, type Spot } from '../../lessons/focus.ts'
import { checkGoal, type GoalResult } from '../../lessons/goal.ts'
import type { Lesson } from '../../lessons/lesson.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Session } from '../worker/session.ts'

export function spot({ run, diagnostics }: Session, focus: Focus): Spot | undefined {
  return findFocus(run, diagnostics, focus)
}

export function goal(settings: Settings, given: { lesson: Lesson; files: readonly File[] }): Promise<GoalResult> {
  return checkGoal(given.lesson, given.files, settings)
}

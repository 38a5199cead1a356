import { useEffect, useState } from 'react'
import type { Settings } from '../../engine/settings.ts'
import { engine, reportFault, useRun } from '../state/run.ts'
import { expectQuestion, keyOf, questionOf } from './expected.ts'
import type { Question } from './protocol.ts'
import type { Session } from './session.ts'

type ArgsOf<Query> = Query extends (given: never, args: infer Args) => unknown ? Args : never
type AnswerOf<Query> = Query extends (given: never, args: never) => infer Answer ? Awaited<Answer> : never
type Taking<Module, Given> = {
  [Name in keyof Module]: Module[Name] extends (given: Given, args: never) => unknown ? Name : never
}[keyof Module] &
  string

/** Calls the functions of a folder's `queries.ts`, which run in the worker. Arguments and answers are plain data. */
export interface Remote<Module> {
  readonly folder: string
  /** Asks about the run on screen. Undefined when there is none, or a newer one took its place meanwhile. */
  ask<Name extends Taking<Module, Session>>(
    name: Name,
    args: ArgsOf<Module[Name]>,
  ): Promise<AnswerOf<Module[Name]> | undefined>
  /** Says that this is asked after each run, until the function that it gives is called. */
  expect<Name extends Taking<Module, Session>>(name: Name, args: () => ArgsOf<Module[Name]>): () => void
  /** Calls a function that takes the engine's `Settings` and no run, so it answers while the text is broken too. */
  call<Name extends Taking<Module, Settings>>(
    name: Name,
    args: ArgsOf<Module[Name]>,
  ): Promise<AnswerOf<Module[Name]> | undefined>
}

async function ask(question: Question): Promise<unknown> {
  const { summary, answers } = useRun.getState()
  return summary && (answers.get(keyOf(question)) ?? engine.query(summary.id, question))
}

export function remote<Module>(folder: string): Remote<Module> {
  return {
    folder,
    ask: (name, args) => ask({ folder, name, args }) as Promise<never>,
    expect: (name, args) => expectQuestion(() => ({ folder, name, args: args() })),
    call: (name, args) => engine.query(undefined, { folder, name, args }) as Promise<never>,
  }
}

/** Asks again whenever the run or the arguments change. The last answer stays until the next comes. */
export function useQuery<Module, Name extends Taking<Module, Session>>(
  queries: Remote<Module>,
  name: Name,
  args: ArgsOf<Module[Name]>,
): AnswerOf<Module[Name]> | undefined {
  const run = useRun((state) => state.summary?.id)
  const key = keyOf({ folder: queries.folder, name, args })
  const early = useRun((state) => state.answers.get(key)) as AnswerOf<Module[Name]> | undefined
  const [answer, setAnswer] = useState(early)
  if (early !== undefined && early !== answer) setAnswer(early)
  useEffect(() => {
    let wanted = true
    const question = questionOf(key)
    ask(question).then((next) => {
      if (wanted && next !== undefined) setAnswer(next as AnswerOf<Module[Name]>)
    }, reportFault)
    const withdraw = expectQuestion(() => question)
    return (): void => {
      wanted = false
      withdraw()
    }
  }, [key, run])
  return run === undefined ? undefined : answer
}

import type { Question } from './protocol.ts'

// The questions that are asked after every run. Their answers come with the run, so the page is drawn once.

const askers = new Set<() => Question>()

export function keyOf({ folder, name, args }: Question): string {
  return JSON.stringify([folder, name, args])
}

export function questionOf(key: string): Question {
  const [folder, name, args] = JSON.parse(key) as [string, string, unknown]
  return { folder, name, args }
}

/** Gives the function that withdraws the question. */
export function expectQuestion(asker: () => Question): () => void {
  askers.add(asker)
  return () => askers.delete(asker)
}

export function expectedQuestions(): Map<string, Question> {
  return new Map(Array.from(askers, (asker) => asker()).map((question) => [keyOf(question), question]))
}

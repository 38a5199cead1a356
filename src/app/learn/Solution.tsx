import { diffLines } from 'diff'
import type { ReactNode } from 'react'
import type { Lesson } from '../../lessons/lesson.ts'
import { makeOrNotify } from '../state/propose.ts'
import { Code, type CodeLine } from '../ui/Code.tsx'

/** The lines that the solution takes out and puts in, less the indentation that they share. */
function solutionLines({ files, solution }: Lesson): CodeLine[] {
  const lines = files
    .flatMap(({ text }, index) => diffLines(text, solution.files[index]!.text))
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ value, added }) =>
      value
        .trimEnd()
        .split('\n')
        .map((text): CodeLine => ({ text, mark: added ? 'added' : 'removed' })),
    )
  const indent = Math.min(...lines.map(({ text }) => text.search(/\S/)).filter((column) => column >= 0))
  return lines.map((line) => ({ ...line, text: line.text.slice(indent) }))
}

export function Solution({ lesson }: { readonly lesson: Lesson }): ReactNode {
  function apply(): void {
    makeOrNotify((files) => {
      const { name, text } = lesson.solution.files.find((file) => file.name === lesson.edit)!
      const end = files.find((file) => file.name === name)?.text.length ?? 0
      return Promise.resolve({ edits: [{ range: { file: name, start: 0, end }, text }] })
    }, 'The solution is in the editor.')
  }
  return (
    <div className="markdown">
      <Code lines={solutionLines(lesson)} />
      <p>
        <button className="button small" onClick={apply}>
          Put it in the editor
        </button>
      </p>
    </div>
  )
}

import { memo, useEffect, useId, useRef, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react'
import './code.css'
import { indexAfterKey } from './Tabs.tsx'

export interface CodeLine {
  readonly text: string
  /** `added` and `removed` belong to a diff. The others point a line out in a whole document. */
  readonly mark?: 'added' | 'removed' | 'changed' | 'linked' | 'faulty' | undefined
  /** The line goes on with a long string, so it holds no key. */
  readonly continued?: boolean | undefined
}

const ENTRY = /^(\s*(?:- )*)(?:("(?:[^"\\]|\\.)*"|'[^']*'|[^\s"'].*?)(:(?: |$)))?(.*)$/s
const LITERAL = /^(?:-?\d[\d.e+-]*|true|false|null|\{\}|\[\]),?$/

/** One line of YAML or JSON, coloured. Few lines change from one step or edit to the next. */
const Highlighted = memo(function Highlighted({ text, continued }: CodeLine): ReactNode {
  const [, lead, key, colon, value = ''] = (!continued && ENTRY.exec(text)) || []
  if (lead === undefined) return text
  return (
    <>
      {lead}
      {key && <span className="code-key">{key}</span>}
      {colon}
      {LITERAL.test(value) ? (
        <span className="code-literal">{value}</span>
      ) : key && value ? (
        <span className="code-value">{value}</span>
      ) : (
        value
      )}
    </>
  )
})

/** The rest of a line that wraps stands further in than its start. */
function hanging({ text }: CodeLine): CSSProperties {
  return { '--hang': `${/^[ -]*/.exec(text)![0].length + 2}ch` } as CSSProperties
}

/** Read-only lines. */
export function Code({ lines }: { readonly lines: readonly CodeLine[] }): ReactNode {
  return (
    <div className="code">
      {lines.map((line, index) => (
        <div key={index} className="code-line" style={hanging(line)} data-mark={line.mark}>
          <Highlighted text={line.text} continued={line.continued} />
        </div>
      ))}
    </div>
  )
}

interface SelectableCodeProps {
  readonly label: string
  readonly lines: readonly CodeLine[]
  /** An index, or -1. */
  readonly selected: number
  readonly onSelect: (index: number | undefined) => void
  readonly numbered?: boolean
  readonly onHover?: (index: number | undefined) => void
}

/** A scrolling document, one line of which is chosen by click or arrow keys. The chosen or first marked line is kept in view. */
export function SelectableCode({
  label,
  lines,
  selected,
  numbered,
  onSelect,
  onHover,
}: SelectableCodeProps): ReactNode {
  const id = useId()
  const box = useRef<HTMLDivElement>(null)
  const inView = selected >= 0 ? selected : lines.findIndex(({ mark }) => mark !== undefined)
  useEffect(() => keepInView(box.current!, box.current!.children[inView]), [inView, label])

  function move(event: KeyboardEvent): void {
    if (event.key === 'Escape') return onSelect(undefined)
    const next = indexAfterKey(event.key, selected, lines.length, 'column')
    if (next === undefined) return
    event.preventDefault()
    onSelect(next)
  }

  function click(index: number): void {
    // The end of a drag that selected text is not a choice of a line.
    if (getSelection()?.isCollapsed !== false) onSelect(index === selected ? undefined : index)
  }

  return (
    <div
      ref={box}
      className="code scrolls"
      role="listbox"
      data-numbered={numbered}
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected >= 0 ? `${id}${selected}` : undefined}
      onKeyDown={move}
      onMouseLeave={() => onHover?.(undefined)}
    >
      {lines.map((line, index) => (
        <div
          key={index}
          id={`${id}${index}`}
          className="code-line"
          style={hanging(line)}
          role="option"
          aria-label={line.text.trim() === '' ? 'Blank line' : undefined}
          aria-selected={index === selected}
          data-mark={line.mark}
          onClick={() => click(index)}
          onMouseEnter={() => onHover?.(index)}
        >
          <Highlighted text={line.text} continued={line.continued} />
        </div>
      ))}
    </div>
  )
}

/** Scrolls `box` alone, unlike `scrollIntoView`, which would move the whole page on a phone. */
export function keepInView(box: HTMLElement, child: Element | null | undefined): void {
  if (!(child instanceof HTMLElement)) return
  const top = child.offsetTop - box.scrollTop
  if (top < 0 || top + child.offsetHeight > box.clientHeight) box.scrollTop = child.offsetTop - box.clientHeight / 3
}

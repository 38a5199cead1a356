import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'

export interface Tab {
  readonly id: string
  readonly label: ReactNode
}

interface TabsProps {
  readonly label: string
  readonly tabs: readonly Tab[]
  readonly selected: string
  /** The id of the element that shows the selected tab. */
  readonly panel: string
  readonly onSelect: (id: string) => void
}

/** The index that an arrow, Home or End key moves to in a row or column of `count` items. */
export function indexAfterKey(key: string, index: number, count: number, along: 'row' | 'column'): number | undefined {
  const [back, forward] = along === 'row' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']
  if (key === back) return Math.max(index - 1, 0)
  if (key === forward) return Math.min(index + 1, count - 1)
  if (key === 'Home') return 0
  return key === 'End' ? count - 1 : undefined
}

export function Tabs({ label, tabs, selected, panel, onSelect }: TabsProps): ReactNode {
  const list = useRef<HTMLDivElement>(null)
  const index = tabs.findIndex(({ id }) => id === selected)
  useEffect(() => {
    const tab = list.current?.children[index] as HTMLElement | undefined
    if (tab !== undefined)
      list.current!.scrollLeft = tab.offsetLeft + tab.offsetWidth - list.current!.offsetLeft - list.current!.clientWidth
  }, [index])

  function move(event: KeyboardEvent): void {
    const next = indexAfterKey(event.key, index, tabs.length, 'row')
    if (next === undefined) return
    event.preventDefault()
    onSelect(tabs[next]!.id)
    ;(list.current!.children[next] as HTMLElement).focus()
  }

  return (
    <div className="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          role="tab"
          aria-selected={tab.id === selected}
          aria-controls={panel}
          tabIndex={tab.id === selected ? 0 : -1}
          onClick={() => onSelect(tab.id)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  )
}

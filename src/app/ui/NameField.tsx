import type { ReactNode } from 'react'

interface NameFieldProps {
  readonly label: string
  readonly name: string
  /** Given what was typed, trimmed, or the old name after Escape. */
  readonly onDone: (name: string) => void
}

/** Renames something in place. Enter or leaving the field takes the name, and Escape drops it. */
export function NameField({ label, name, onDone }: NameFieldProps): ReactNode {
  return (
    <input
      className="field"
      aria-label={label}
      defaultValue={name}
      autoFocus
      onFocus={(event) => event.target.select()}
      onBlur={(event) => onDone(event.target.value.trim())}
      onKeyDown={(event) => {
        if (event.key === 'Escape') event.currentTarget.value = name
        if (event.key !== 'Escape' && event.key !== 'Enter') return
        // Escape would also close a dialog around it.
        event.preventDefault()
        event.currentTarget.blur()
      }}
    />
  )
}

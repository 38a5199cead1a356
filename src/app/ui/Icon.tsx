import type { ReactNode } from 'react'

const PATHS = {
  first: 'M4 3.5v9M12 3.5 7 8l5 4.5',
  back: 'M10.5 3.5 5.5 8l5 4.5',
  forward: 'M5.5 3.5 10.5 8l-5 4.5',
  last: 'M12 3.5v9M4 3.5 9 8l-5 4.5',
  roundBack: 'M8 3.5 3.5 8 8 12.5M13 3.5 8.5 8l4.5 4.5',
  roundForward: 'M8 3.5 12.5 8 8 12.5M3 3.5 7.5 8 3 12.5',
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  add: 'M8 3.5v9M3.5 8h9',
  close: 'm4 4 8 8M12 4l-8 8',
  up: 'm4.5 9.5 3.5-3.5 3.5 3.5',
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  edit: 'm3 13 .7-3L11 2.7 13.3 5 6 12.3z',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  trash: 'M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9',
  upload: 'M8 10.5v-8M5 5.5l3-3 3 3M3 10.5v3h10v-3',
  download: 'M8 2.5v8M5 7.5l3 3 3-3M3 10.5v3h10v-3',
  theme: 'M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4',
  warning: 'M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1',
  info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5v.1',
} as const

export type IconName = keyof typeof PATHS

export function Icon({ name }: { readonly name: IconName }): ReactNode {
  return (
    <svg className="icon" width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}

interface IconButtonProps {
  readonly icon: IconName
  readonly label: string
  /** Keys that do the same, shown in the tooltip. */
  readonly keys?: string
  readonly disabled?: boolean
  readonly onClick: () => void
}

export function IconButton({ icon, label, keys, disabled, onClick }: IconButtonProps): ReactNode {
  const title = keys === undefined ? label : `${label} (${keys})`
  return (
    <button className="button quiet square" aria-label={label} title={title} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  )
}

import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { Icon } from './Icon.tsx'
import './menu.css'

export interface MenuItem {
  readonly label: string
  readonly hint?: string
  readonly onSelect: () => void
}

interface MenuProps {
  readonly label: ReactNode
  /** Further classes of the button, such as `small`. */
  readonly className?: string
  readonly items: readonly (MenuItem | 'separator')[]
  readonly onOpen?: () => void
}

/** A button that opens a list of actions. It is too heavy for the first load: import it only from a lazy part. */
export function Menu({ label, className = '', items, onOpen }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger className={`button menu-button ${className}`}>
        {label}
        <Icon name="down" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
        {items.map((item, index) =>
          item === 'separator' ? (
            <DropdownMenu.Separator key={index} />
          ) : (
            // Run once the menu has given the focus back, so that a dialog can return it there.
            <DropdownMenu.Item key={index} onSelect={() => setTimeout(item.onSelect, 10)}>
              {item.label}
              {item.hint && <span className="muted">{item.hint}</span>}
            </DropdownMenu.Item>
          ),
        )}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  )
}

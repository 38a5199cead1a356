import { Component, Suspense, type ReactNode } from 'react'
import { useFirstResult } from '../state/first-result.ts'

interface LazyProps {
  /** What is inside, for the message when it fails: "The editor". */
  readonly what: string
  /** Shown while it loads, and under the message when it fails. */
  readonly fallback?: ReactNode
  readonly children: ReactNode
}

/** Holds a part of the page that loads late, so that its failure leaves the rest working. */
export class Lazy extends Component<LazyProps, { readonly failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override render(): ReactNode {
    const { what, fallback, children } = this.props
    if (!this.state.failed) return <Suspense fallback={fallback}>{children}</Suspense>
    // A browser remembers a failed import until the page is loaded again.
    return (
      <>
        <p className="banner" data-tone="bad" role="alert">
          {what} could not be shown. Your text is kept.{' '}
          <button className="button small" onClick={() => location.reload()}>
            Reload
          </button>
        </p>
        {fallback}
      </>
    )
  }
}

/** `Lazy` for a part of the first view that must not hold up its result. */
export function Later(props: LazyProps): ReactNode {
  return useFirstResult((state) => state.shown) ? <Lazy {...props} /> : props.fallback
}

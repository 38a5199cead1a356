const PAGES = import.meta.glob<string>('../../../docs/findings/*.md', { query: '?raw', import: 'default', eager: true })

/** The Markdown under each `## code` heading of the findings' manual. */
export const MANUAL: ReadonlyMap<string, string> = new Map(
  Object.values(PAGES).flatMap((page) =>
    page
      .split(/^## /m)
      .slice(1)
      .map((entry) => [entry.slice(0, entry.indexOf('\n')).trim(), entry.slice(entry.indexOf('\n')).trim()] as const),
  ),
)

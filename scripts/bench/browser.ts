import { chromium, type BrowserContextOptions, type Page } from '@playwright/test'
import { preview } from 'vite'
import { systemBrowser } from '../browser.ts'

/** Only an isolated page may measure its memory. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

/** Serves the built page, and lends a new Chromium to `work`. */
export async function withPage<Result>(
  options: BrowserContextOptions,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const server = await preview({ logLevel: 'error', preview: { host: '127.0.0.1', port: 0, headers: ISOLATED } })
  try {
    const browser = await chromium.launch({
      channel: 'chromium',
      executablePath: systemBrowser(),
      args: ['--enable-blink-features=ForceEagerMeasureMemory'],
    })
    try {
      const baseURL = server.resolvedUrls!.local[0]!
      return await work(await browser.newPage({ baseURL, viewport: { width: 1440, height: 900 }, ...options }))
    } finally {
      await browser.close()
    }
  } finally {
    await server.close()
  }
}

import { defineConfig } from '@playwright/test'
import { systemBrowser } from './scripts/browser.ts'

const port = Number(process.env.PATCHBAY_TEST_PORT ?? 4179)
// A sub-path, because the page must work from any.
const baseURL = `http://127.0.0.1:${port}/some/sub-path/`

export default defineConfig({
  testDir: 'e2e',
  // These only end a hang: no test measures speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: process.env.CI !== undefined,
  workers: 1,
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers: 'block',
    launchOptions: { executablePath: systemBrowser() },
  },
  webServer: {
    // Vite allows one preview for each mode, and `npm start` may be running.
    command: `npm run preview -- --mode test --host 127.0.0.1 --port ${port} --strictPort --base /some/sub-path/`,
    url: baseURL,
  },
})

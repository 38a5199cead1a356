import { defineConfig } from 'vitest/config'

export default defineConfig({
  publicDir: false,
  // The timeout only ends a hang: no test measures speed.
  test: { include: ['{src,scripts}/**/*.test.ts'], testTimeout: 120_000, isolate: false },
})

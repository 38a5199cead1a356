import { defineConfig } from 'vite'

/** The benchmark runs as plain JavaScript. Under a TypeScript loader, each `import()` in the engine waits for another thread. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: 'scripts/bench/main.ts',
    outDir: 'node_modules/.cache/bench',
    target: 'node20',
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
    },
  },
})

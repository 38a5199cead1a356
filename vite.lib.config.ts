import { defineConfig } from 'vite'

/** Builds the library for Node. Dependencies stay outside the bundle. */
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist/lib',
    target: 'node20',
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: 'src/index.ts', patchbay: 'src/cli/main.ts' },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
  logLevel: 'warn',
})

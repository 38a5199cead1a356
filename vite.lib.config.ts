import { chmodSync } from 'node:fs'
import { defineConfig, type Plugin } from 'vite'
import manifest from './package.json' with { type: 'json' }

/**
 * Node takes longer to find and link a small file than to read a large one, so what runs together is one chunk, with all
 * that it imports. Each group gets what the groups before it have left.
 */
const GROUPS = {
  engine: [
    'engine/(render|bundled-packs).ts',
    'kube/yaml/write.ts',
    'go/(duration|json).ts',
    'compose/patches/merge.ts',
    'explain/rules/(pipeline|terraform)/index.ts',
  ],
  patches: [
    'compose/functions/(patch-and-transform|auto-ready)/index.ts',
    'compose/native/index.ts',
    'explain/rules/patches/index.ts',
  ],
  templates: ['compose/functions/go-templating/index.ts', 'explain/rules/templates/index.ts'],
  command: ['cli/(run|render).ts'],
  simulate: ['engine/simulate.ts', 'simulate/provider/index.ts', 'explain/rules/(cluster|provider)/index.ts'],
}

const groups = Object.entries(GROUPS).map(([name, modules], index, all) => ({
  name,
  test: new RegExp(`/src/(${modules.join('|')})$`.replaceAll('/', '[\\\\/]')),
  priority: all.length - index,
}))

const executable: Plugin = { name: 'executable', writeBundle: () => chmodSync(manifest.bin.patchbay, 0o755) }

/** Builds the library and the command for Node. */
export default defineConfig({
  publicDir: false,
  plugins: [executable],
  // Only what an install brings stays outside. The hashes that every run needs would take a dozen files to load.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    outDir: 'dist/lib',
    target: 'node20',
    reportCompressedSize: false,
    license: { fileName: 'bundled-licenses.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: { index: 'src/index.ts', patchbay: 'src/cli/main.ts' },
      output: { chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups } },
    },
  },
  logLevel: 'warn',
})

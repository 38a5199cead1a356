import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'
import { VitePWA } from 'vite-plugin-pwa'
import { POLICY } from './src/cli/open/policy.ts'

/** Puts the policy into the built page, for hosts that cannot send it as a header. */
const policyTag: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
}

/**
 * What the worker needs for a typical first result, with all that it imports. As one chunk it takes one round trip and
 * compresses better than as forty. It also keeps other chunks from importing the worker's entry, which Safari would run
 * a second time.
 */
const FIRST_RESULT = [
  'engine/simulate.ts',
  'explain/(anchor|caveats).ts',
  'compose/functions/patch-and-transform/index.ts',
  'simulate/provider/index.ts',
  'explain/rules/(patches|pipeline|cluster|terraform|provider)/index.ts',
  'app/(resources|steps)/queries.ts',
]

const firstResult = { name: 'engine', test: new RegExp(`/src/(${FIRST_RESULT.join('|')})$`.replaceAll('/', '[\\\\/]')) }

const offline = VitePWA({
  manifest: false,
  injectRegister: false,
  registerType: 'prompt',
  workbox: {
    globPatterns: ['index.html', 'icon.svg', 'assets/*'],
    // Monaco is one chunk of 4 MB.
    maximumFileSizeToCacheInBytes: 8_000_000,
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
})

export default defineConfig({
  base: './',
  plugins: [react(), policyTag, offline],
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: { groups: [firstResult] } } } },
  build: {
    // React Flow brings a directive that is meant for React's compiler alone.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    outDir: 'dist/page',
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
  // Only a header binds workers as well.
  preview: { headers: { 'Content-Security-Policy': POLICY } },
})

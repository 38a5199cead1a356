import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

/** Monaco needs inline styles. Nothing may load from, or be sent to, another origin. */
const POLICY =
  "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self'; font-src 'self'; " +
  "img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'"

/** Puts the policy into the built page, for hosts that cannot send it as a header. */
const policyTag: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
}

export default defineConfig({
  base: './',
  plugins: [react(), policyTag],
  worker: { format: 'es' },
  build: { outDir: 'dist/page', chunkSizeWarningLimit: 5000, reportCompressedSize: false },
  // Only a header binds workers as well.
  preview: { headers: { 'Content-Security-Policy': POLICY } },
})

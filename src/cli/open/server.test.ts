import { once } from 'node:events'
import { request, type IncomingMessage } from 'node:http'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { shell } from '../testing/shell.ts'
import { servePage } from './server.ts'

async function served() {
  const { folder } = shell({ 'page/index.html': '<p>', 'page/sw.js': '', 'private.txt': 'private' })
  const server = await servePage(join(folder, 'page'), 0, { name: 'first', files: [] })
  onTestFinished(server.close)
  const { hostname, port, hash } = new URL(server.url)
  async function ask(path: string, more: object = {}): Promise<IncomingMessage> {
    const [response] = await once(request({ hostname, port, path, ...more }).end(), 'response')
    return response.on('error', () => undefined)
  }
  return { server, hostname, ask, files: `/files/${hash.split('=')[1]}` }
}

it('serves the page on loopback under its policy, and nothing else', async () => {
  const { hostname, ask, files } = await served()
  const { statusCode, headers } = await ask('/?x')
  expect([hostname, statusCode]).toEqual(['127.0.0.1', 200])
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'/)
  for (const path of [
    '/../private.txt',
    '/%2e%2e/private.txt',
    '/..\\private.txt',
    '/%00',
    '/sw.js',
    '/files/',
    '/files/guess',
  ]) {
    expect((await ask(path)).statusCode).toBe(404)
  }
  expect((await ask(files, { headers: { host: 'localhost.example' } })).statusCode).toBe(403)
  expect((await ask('/', { method: 'POST' })).statusCode).toBe(405)
})

it('sends the files at once, and again when they change', async () => {
  const { server, ask, files } = await served()
  const events = await ask(files)
  expect(String(await once(events, 'data'))).toBe('data: {"name":"first","files":[]}\n\n')
  server.publish({ name: 'second', files: [] })
  expect(String(await once(events, 'data'))).toContain('second')
})

import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, relative, sep } from 'node:path'
import type { FollowedFiles } from '../../share/followed.ts'
import { Failure } from '../failure.ts'
import { filesIn } from '../inputs/disk.ts'
import { POLICY } from './policy.ts'

const HOST = '127.0.0.1'

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.json', 'application/json'],
  ['.svg', 'image/svg+xml'],
  ['.ttf', 'font/ttf'],
])

const HEADERS = {
  'Content-Security-Policy': `${POLICY}; frame-ancestors 'none'`,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
}

export interface PageServer {
  /** Opens the page with the files. Whoever lacks its key gets the page alone. */
  readonly url: string
  /** Sends to every page that is open, and to those that open later. */
  readonly publish: (update: FollowedFiles) => void
  readonly close: () => void
}

/** A request only ever picks from this list, so none can name another file. */
function pageFiles(folder: string): Map<string, string> {
  const files = new Map(filesIn(folder, true).map((path) => [`/${relative(folder, path).replaceAll(sep, '/')}`, path]))
  // The offline copy would stay at this address after the command, in the way of whatever is served there next.
  files.delete('/sw.js')
  return files
}

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, HEADERS).end()
}

/** Serves the built page in `folder`, to this machine only. Port 0 is any free one. */
export async function servePage(folder: string, port: number, first: FollowedFiles): Promise<PageServer> {
  const files = pageFiles(folder)
  const key = randomBytes(16).toString('base64url')
  const followers = new Set<ServerResponse>()
  let latest = first
  const send = (response: ServerResponse): boolean => response.write(`data: ${JSON.stringify(latest)}\n\n`)

  async function answer({ method, headers, url = '' }: IncomingMessage, response: ServerResponse): Promise<void> {
    // Another name for this address is a site that has pointed its own DNS here. A tunnel may change the port.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i.test(headers.host ?? '')) return refuse(response, 403)
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405)
    const path = url.split('?')[0]!
    if (path === `/files/${key}`) {
      followers.add(response.writeHead(200, { ...HEADERS, 'Content-Type': 'text/event-stream' }))
      response.on('close', () => followers.delete(response))
      return void send(response)
    }
    const file = files.get(path === '/' ? '/index.html' : path)
    if (file === undefined) return refuse(response, 404)
    const body = await readFile(file)
    response.writeHead(200, { ...HEADERS, 'Content-Type': TYPES.get(extname(file)) ?? 'application/octet-stream' })
    response.end(body)
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => refuse(response, 404)))
  try {
    await once(server.listen(port, HOST), 'listening')
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new Failure(code === 'EADDRINUSE' ? `port ${port} is in use. Leave --port out to take a free one.` : message)
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/#follow=${key}`,
    publish(update) {
      latest = update
      followers.forEach(send)
    },
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

import { expect, test } from '@playwright/test'
import { exec, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { editor, inspector, open, results, selectText, showPane } from './page.ts'
import { composition, PATCHES, XR } from './workspaces.ts'

const NOT_SOURCE = new Set(['.git', 'node_modules', 'dist', 'test-results', 'playwright-report'])
const PAGE_ONLY = ['react', 'react-dom', 'monaco-editor', 'zustand', 'radix-ui', '@xyflow', 'vite']

const PROGRAM = `import { readFileSync } from 'node:fs'
import { render, terraform, type File, type Finding } from 'patchbay'

const files: File[] = ['xr.yaml', 'composition.yaml'].map((name) => ({ name, text: readFileSync(name, 'utf8') }))
const findings: readonly Finding[] = (await render(files)).findings
console.log(String(findings.filter(({ severity }) => severity === 'error').length), (await terraform(files)).resources[0]?.type)

// @ts-expect-error The types must be the real ones, and not any.
export type Wrong = Awaited<ReturnType<typeof render>>['none']
`

let scratch: string

// npm's own variables would point a nested npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/.test(name)),
)

async function sh(cwd: string, command: string): Promise<string> {
  return (await promisify(exec)(command, { cwd, env })).stdout
}

/** A tarball of the last build. The git URL shows that the package builds itself. */
async function tarball(): Promise<string> {
  const name = await sh('.', `npm pack --ignore-scripts --silent --pack-destination "${scratch}"`)
  return join(scratch, name.trim().split('\n').at(-1)!)
}

/** A repository of the source as it stands, committed or not. */
async function gitUrl(): Promise<string> {
  const repository = join(scratch, 'repository')
  cpSync('.', repository, { recursive: true, filter: (path) => !NOT_SOURCE.has(relative('.', path)) })
  const git = 'git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false'
  await sh(repository, `git init -q && git add -A && ${git} commit -q --no-verify -m source`)
  return `git+${pathToFileURL(repository).href}`
}

test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), 'patchbay-install-'))
})

test.afterAll(() => rmSync(scratch, { recursive: true }))

for (const source of [tarball, gitUrl]) {
  test(`installed from a ${source.name}, the command, the typed library and open all work`, async ({ page }) => {
    test.setTimeout(900_000)
    const project = join(scratch, source.name)
    const write = (name: string, text: string) => writeFileSync(join(project, name), text)
    mkdirSync(project)
    write('package.json', '{"type": "module", "private": true}')
    await sh(project, `npm install --prefer-offline --no-audit --no-fund "${await source()}"`)
    expect(PAGE_ONLY.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([])

    write('xr.yaml', XR)
    write('composition.yaml', composition(PATCHES))
    const patchbay = join(project, 'node_modules/.bin/patchbay')
    expect(await sh(project, `"${patchbay}" render xr.yaml composition.yaml`)).toContain('owner: before-orders')
    const cutOff = spawn(patchbay, ['simulate', '.', '--json'], { cwd: project })
    cutOff.stdout.destroy()
    expect(await Promise.all([cutOff.stderr.toArray(), once(cutOff, 'exit')])).toEqual([[], [0, null]])

    write('program.ts', PROGRAM)
    await sh(project, `"${resolve('node_modules/.bin/tsc')}" --strict --module nodenext --types node program.ts`)
    expect(await sh(project, 'node program.js')).toBe('0 aws_s3_bucket\n')

    const server = spawn(patchbay, ['open', '.'], { cwd: project })
    try {
      const url = String(await once(server.stdout, 'data')).trim()
      await open(page, url)
      await (await showPane(page, 'Reconcile')).getByRole('button', { name: /^bucket, Round 1/i }).click()
      await expect(inspector(page)).toContainText('before-orders')

      const saveAtomically = (from: string, to: string) => {
        write(
          'saving.tmp',
          `# A line more.\n${readFileSync(join(project, 'composition.yaml'), 'utf8').replace(from, to)}`,
        )
        renameSync(join(project, 'saving.tmp'), join(project, 'composition.yaml'))
      }
      saveAtomically('before', 'after')
      await expect(inspector(page)).toContainText('after-orders')
      expect(page.url()).toBe(url)

      await selectText(page, 'after')
      await page.keyboard.type('typed')
      await expect(inspector(page)).toContainText('typed-orders')
      saveAtomically('after', 'saved')
      await expect(page.getByText('What you typed here is kept')).toBeVisible()
      await expect(inspector(page)).toContainText('saved-orders')
      await expect(editor(page)).toContainText('saved')

      await page.reload()
      await expect(results(page)).toContainText('owner: saved-orders')
    } finally {
      server.kill()
    }
    await expect(page.getByText('no longer followed')).toBeVisible()
  })
}

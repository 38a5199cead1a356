import type { Page } from '@playwright/test'
import { open, selectText, srcLink } from '../../e2e/page.ts'
import { counted } from '../../src/trace/wording.ts'
import { withPage } from './browser.ts'
import { median, megabytes, ms, percentile, type Row } from './figures.ts'
import { network, TYPED_AT } from './network.ts'

const TYPICAL = network({ resources: 13, patches: 6 })
const LARGE = network({ resources: 200, patches: 1 })

const WARM_UP_KEYS = 20
const KEYS = 100
const EDITS = 500
/** A quick typist's time between keys. */
const KEY_GAP_MS = 50

const RESULTS = '#result-pane'
const SELECTED_STEP = '[aria-label="Selected step"]'

async function withWorkspace(text: string, work: (page: Page) => Promise<Row[]>): Promise<Row[]> {
  return withPage({ serviceWorkers: 'block' }, async (page) => {
    await page.addInitScript({ path: 'scripts/bench/probe.js' })
    await open(page, srcLink(text))
    await page.locator(RESULTS).getByText('owner--platform').first().waitFor()
    await selectText(page, TYPED_AT)
    await page.keyboard.press('ArrowRight')
    await page.evaluate('probe.idle()')
    return work(page)
  })
}

/** Ten digits, then ten deletions, and so on. Letters would open the list of suggestions. */
const editingKey = (index: number): string => (index % 20 < 10 ? String(index % 10) : 'Backspace')

async function latencies(
  page: Page,
  selector: string,
  count: number,
  key: (index: number) => string,
): Promise<number[]> {
  const all: number[] = []
  for (let index = 0; index < count; index++) {
    await page.evaluate(`probe.watch(${JSON.stringify(selector)})`)
    await page.keyboard.press(key(index))
    all.push(await page.evaluate<number>('probe.latency'))
    await page.waitForTimeout(KEY_GAP_MS)
  }
  return all
}

/** Types without waiting for results. Gives the length of each task that held the page for over 50 ms. */
async function typeOn(page: Page, count: number): Promise<number[]> {
  await page.evaluate('probe.longTasks()')
  for (let index = 0; index < count; index++) await page.keyboard.press(editingKey(index), { delay: KEY_GAP_MS })
  await page.evaluate('probe.idle()')
  return page.evaluate<number[]>('probe.longTasks()')
}

const spread = (all: readonly number[]): string =>
  `${ms(percentile(all, 95))} at the 95th percentile; median ${ms(median(all))}`
const blocked = (tasks: readonly number[], keys: number): string =>
  `${counted(tasks.length, 'task')} over 50 ms in ${keys} keys`
const lineCount = (text: string): string => (text.split('\n').length - 1).toLocaleString('en')

/** Typing in a composition of a usual size. */
export function typing(): Promise<Row[]> {
  return withWorkspace(TYPICAL, async (page) => {
    const all = await latencies(page, RESULTS, WARM_UP_KEYS + KEYS, editingKey)
    return [
      {
        work: `Keystroke to all panes painted, ${lineCount(TYPICAL)} lines`,
        measured: spread(all.slice(WARM_UP_KEYS)),
        target: '50 ms (3 frames)',
      },
      { work: 'Typing there at 20 keys a second', measured: blocked(await typeOn(page, KEYS), KEYS), target: 'None' },
    ]
  })
}

async function scrollGaps(page: Page, selector: string): Promise<number[]> {
  await page.locator(selector).first().hover()
  await page.evaluate('void probe.startFrames()')
  for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, turn < 30 ? 120 : -120)
  return page.evaluate<number[]>('probe.stopFrames()')
}

/** Editing, stepping and scrolling in a very large composition. */
export function large(): Promise<Row[]> {
  return withWorkspace(LARGE, async (page) => {
    const keys = await latencies(page, RESULTS, WARM_UP_KEYS, editingKey)
    const before = await page.evaluate<number>('probe.memory()')
    const tasks = await typeOn(page, EDITS)
    const after = await page.evaluate<number>('probe.memory()')
    const gaps = [...(await scrollGaps(page, '.monaco-box')), ...(await scrollGaps(page, '.resource-list'))]
    await page.keyboard.press('Escape')
    await page.getByRole('button', { name: 'First step' }).click()
    const steps = await latencies(page, SELECTED_STEP, KEYS, () => 'ArrowRight')
    return [
      {
        work: `200 resources, ${lineCount(LARGE)} lines: keystroke to all panes painted`,
        measured: `Median ${ms(median(keys))}`,
      },
      { work: 'Typing there at 20 keys a second', measured: blocked(tasks, EDITS), target: 'None' },
      { work: 'One step there, key to paint', measured: spread(steps), target: '50 ms (3 frames)' },
      { work: 'Time between frames while scrolling there', measured: spread(gaps), target: '17 ms (1 frame)' },
      {
        work: `Memory there, before and after ${EDITS} edits`,
        measured: `${megabytes(before)}, ${megabytes(after)}`,
        target: '300 MB, and flat',
      },
    ]
  })
}

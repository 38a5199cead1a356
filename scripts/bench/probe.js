// Runs in the page before its own scripts, and watches it from outside.

let unanswered = 0
let pressedAt = 0
const longTasks = []

window.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options)
    this.isEngine = String(url).includes('engine.worker')
    if (this.isEngine) this.addEventListener('message', () => unanswered--)
  }

  postMessage(...message) {
    if (this.isEngine) unanswered++
    super.postMessage(...message)
  }
}

addEventListener('keydown', (event) => (pressedAt = event.timeStamp), { capture: true })
new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: 'longtask' })

const nextFrame = () => new Promise(requestAnimationFrame)
const afterPaint = () => scheduler.postTask(() => performance.now(), { priority: 'user-blocking' })
const textOf = (selector) => document.querySelector(selector)?.textContent

window.probe = {
  /** Sets `latency` to the time from the next key to the painted frame in which an element's text has changed and the engine has nothing left to answer. */
  watch(selector) {
    const before = textOf(selector)
    this.latency = (async () => {
      do await nextFrame()
      while (unanswered > 0 || textOf(selector) === before)
      return (await afterPaint()) - pressedAt
    })()
  },

  async idle() {
    for (let quiet = 0; quiet < 3; quiet = unanswered === 0 ? quiet + 1 : 0) await nextFrame()
  },

  /** How long each task of over 50 ms took, since the last call. */
  longTasks: () => longTasks.splice(0).map(({ duration }) => duration),

  /** The times between frames, until `stopFrames`. */
  async startFrames() {
    const gaps = (this.gaps = [])
    for (let last = await nextFrame(); this.gaps === gaps;) {
      const now = await nextFrame()
      gaps.push(now - last)
      last = now
    }
  },

  stopFrames() {
    const { gaps } = this
    this.gaps = undefined
    return gaps
  },

  /** The heaps and DOM of the page and its workers, after a collection. */
  memory: async () => (await performance.measureUserAgentSpecificMemory()).bytes,
}

#!/usr/bin/env node
import { run } from './run.ts'
import { Terminal } from './terminal.ts'

function writer(name: 'stdout' | 'stderr'): (text: string) => void {
  return (text) => {
    const stream = process[name]
    if (stream.listenerCount('error') === 0) stream.on('error', failUnlessClosed)
    stream.write(text)
  }
}

/** A reader that has had enough, as `head` does, is no failure. */
function failUnlessClosed(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return
  process.stderr.write(`patchbay: error: cannot write the output: ${error.message}\n`)
  process.exit(1)
}

const terminal = new Terminal({
  stdout: writer('stdout'),
  stderr: writer('stderr'),
  stdin: () => process.stdin,
  isInteractive: (name) => process[name].isTTY,
  env: process.env,
})

void run(process.argv.slice(2), terminal).then((status) => {
  process.exitCode = status
})

import { createServer } from 'node:http2'
import { encodeMessage, Message } from '../probe/protobuf.ts'

// A program that answers as a Terraform provider: it plans what is proposed, replaces on `disk[0].kind`, refuses every
// configuration that it validates, and exits when it is asked about the type `crash`.
const [socket] = process.argv.slice(2)

function answer(method: string, request: Message): Buffer {
  if (request.text(1) === 'crash') process.exit(2)
  if (method.endsWith('/PlanResourceChange')) {
    const steps = [encodeMessage({ 1: 'disk' }), Buffer.of(0x18, 0), encodeMessage({ 1: 'kind' })]
    const path = Buffer.concat(steps.map((step) => encodeMessage({ 1: step })))
    return Buffer.concat([encodeMessage({ 1: request.bytes(3)[0], 2: path }), Buffer.of(0x28, 1)])
  }
  if (method.endsWith('/Configure')) return Buffer.alloc(0)
  const diagnostic = (severity: number, summary: string) =>
    encodeMessage({ 1: Buffer.concat([Buffer.of(0x08, severity), encodeMessage({ 2: summary, 3: 'why' })]) })
  return Buffer.concat([diagnostic(2, 'a warning'), diagnostic(1, 'an error')])
}

createServer(async (request, response) => {
  const body = answer(request.url, new Message(Buffer.concat(await request.toArray()).subarray(5)))
  response.end(Buffer.concat([Buffer.of(0, 0, 0, 0, body.length), body]))
}).listen(socket, () => console.log(`1|5|unix|${socket}|grpc|`))

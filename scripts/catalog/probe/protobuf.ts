import protobuf from 'protobufjs'

/** A message whose fields, by number, are all strings, bytes or messages. */
export function encodeMessage(fields: Readonly<Record<number, string | Buffer>>): Buffer {
  const writer = protobuf.Writer.create()
  for (const [number, value] of Object.entries(fields)) writer.uint32(Number(number) * 8 + 2).bytes(Buffer.from(value))
  return Buffer.from(writer.finish())
}

/** A message that holds only varints and length-delimited fields, as the plugin protocol's replies do. */
export class Message {
  readonly #numbers = new Map<number, number>()
  readonly #bytes = new Map<number, Buffer[]>()

  constructor(source: Buffer) {
    const reader = protobuf.Reader.create(source)
    while (reader.pos < reader.len) {
      const key = reader.uint32()
      if (key % 8 === 0) this.#numbers.set(key >> 3, reader.uint32())
      else this.#bytes.set(key >> 3, [...this.bytes(key >> 3), Buffer.from(reader.bytes())])
    }
  }

  number(field: number): number {
    return this.#numbers.get(field) ?? 0
  }

  bytes(field: number): Buffer[] {
    return this.#bytes.get(field) ?? []
  }

  text(field: number): string {
    return this.bytes(field).join('')
  }

  messages(field: number): Message[] {
    return this.bytes(field).map((bytes) => new Message(bytes))
  }
}

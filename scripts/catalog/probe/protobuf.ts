/** A message whose fields, by number, are all strings, bytes or messages. */
export function encodeMessage(fields: Readonly<Record<number, string | Buffer>>): Buffer {
  const parts = Object.entries(fields).flatMap(([number, value]) => {
    const bytes = Buffer.from(value)
    return [varint(Number(number) * 8 + 2), varint(bytes.length), bytes]
  })
  return Buffer.concat(parts)
}

function varint(value: number): Buffer {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value % 128) + 128), varint(value >>> 7)])
}

/** A message that holds only varints and length-delimited fields, as the plugin protocol's replies do. */
export class Message {
  readonly #numbers = new Map<number, number>()
  readonly #bytes = new Map<number, Buffer[]>()

  constructor(source: Buffer) {
    let offset = 0
    function readVarint(): number {
      const byte = source[offset++]!
      return byte < 128 ? byte : byte - 128 + 128 * readVarint()
    }
    while (offset < source.length) {
      const [key, value] = [readVarint(), readVarint()]
      if (key % 8 === 0) this.#numbers.set(key >> 3, value)
      else this.#bytes.set(key >> 3, [...this.bytes(key >> 3), source.subarray(offset, (offset += value))])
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

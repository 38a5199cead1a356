/** A value that Terraform will know only after apply. */
export const UNKNOWN: unique symbol = Symbol('unknown')

/** A Terraform value. Lists and sets are arrays; maps and objects are records. */
export type Datum = null | boolean | number | string | typeof UNKNOWN | readonly Datum[] | DatumMap
export interface DatumMap {
  readonly [name: string]: Datum
}

/** Terraform's wire format, which is MessagePack with an extension for unknown values. */
export function encode(datum: Datum): Buffer {
  const chunks: Buffer[] = []
  function head(tag: number, size: number): void {
    const bytes = Buffer.of(tag, 0, 0, 0, 0)
    bytes.writeInt32BE(size, 1)
    chunks.push(bytes)
  }
  function write(value: Datum): void {
    if (value === null) chunks.push(Buffer.of(0xc0))
    else if (value === UNKNOWN) chunks.push(Buffer.of(0xd4, 0, 0))
    else if (typeof value === 'boolean') chunks.push(Buffer.of(value ? 0xc3 : 0xc2))
    else if (typeof value === 'number' && Number.isInteger(value)) head(0xd2, value)
    else if (typeof value === 'number') {
      const bytes = Buffer.alloc(9, 0xcb)
      bytes.writeDoubleBE(value, 1)
      chunks.push(bytes)
    } else if (typeof value === 'string') {
      head(0xdb, Buffer.byteLength(value))
      chunks.push(Buffer.from(value))
    } else if (Array.isArray(value)) {
      head(0xdd, value.length)
      value.forEach(write)
    } else {
      head(0xdf, Object.keys(value).length)
      Object.entries(value).flat().forEach(write)
    }
  }
  write(datum)
  return Buffer.concat(chunks)
}

export function decode(bytes: Buffer): Datum {
  let offset = 0
  const take = (size: number): Buffer => bytes.subarray(offset, (offset += size))
  const unsigned = (size: number): number =>
    size === 8 ? Number(take(8).readBigUInt64BE()) : take(size).readUIntBE(0, size)
  const signed = (size: number): number =>
    size === 8 ? Number(take(8).readBigInt64BE()) : take(size).readIntBE(0, size)
  const list = (length: number): Datum[] => Array.from({ length }, read)
  const map = (length: number): DatumMap => Object.fromEntries(Array.from({ length }, () => [read() as string, read()]))
  function extension(size: number): Datum {
    take(size + 1)
    return UNKNOWN
  }
  function read(): Datum {
    const tag = unsigned(1)
    if (tag < 0x80) return tag
    if (tag < 0x90) return map(tag - 0x80)
    if (tag < 0xa0) return list(tag - 0x90)
    if (tag < 0xc0) return take(tag - 0xa0).toString()
    if (tag < 0xc4) return tag === 0xc0 ? null : tag === 0xc3
    if (tag < 0xc7) return take(unsigned(1 << (tag - 0xc4))).toString()
    if (tag < 0xca) return extension(unsigned(1 << (tag - 0xc7)))
    if (tag < 0xcc) return tag === 0xca ? take(4).readFloatBE() : take(8).readDoubleBE()
    if (tag < 0xd0) return unsigned(1 << (tag - 0xcc))
    if (tag < 0xd4) return signed(1 << (tag - 0xd0))
    if (tag < 0xd9) return extension(1 << (tag - 0xd4))
    if (tag < 0xdc) return take(unsigned(1 << (tag - 0xd9))).toString()
    if (tag < 0xde) return list(unsigned(2 << (tag - 0xdc)))
    return tag < 0xe0 ? map(unsigned(2 << (tag - 0xde))) : tag - 0x100
  }
  return read()
}

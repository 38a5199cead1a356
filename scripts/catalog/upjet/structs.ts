export interface GoStruct {
  /** The `+marker` comments above the declaration, without the plus. */
  readonly markers: readonly string[]
  readonly members: readonly GoMember[]
}

export interface GoMember {
  readonly name: string
  readonly type: string
  readonly markers: readonly string[]
  /** The tags' comma-separated parts. */
  readonly json: readonly string[]
  readonly tf: readonly string[]
}

const MEMBER = /^\t(\w+) +(\S+) +`json:"([^"]*)"(?: tf:"([^"]*)")?`/

/** The structs of generated API types, which are always formatted one member to a line. */
export function readStructs(source: string): Map<string, GoStruct> {
  const structs = new Map<string, GoStruct>()
  let markers: string[] = []
  let members: GoMember[] = []
  for (const line of source.split('\n')) {
    const marker = /^\s*\/\/ \+(.*)/.exec(line)?.[1]
    const declared = /^type (\w+) struct/.exec(line)?.[1]
    const member = MEMBER.exec(line)
    if (marker !== undefined) markers.push(marker)
    else if (declared !== undefined) {
      members = []
      structs.set(declared, { markers, members })
      markers = []
    } else if (member !== null) {
      const [, name = '', type = '', json = '', tf = '-'] = member
      members.push({ name, type, markers, json: json.split(','), tf: tf.split(',') })
      markers = []
    }
  }
  return structs
}

/** What follows `prefix` in the first marker that starts with it. */
export function markerValue(markers: readonly string[], prefix: string): string | undefined {
  return markers.find((marker) => marker.startsWith(prefix))?.slice(prefix.length)
}

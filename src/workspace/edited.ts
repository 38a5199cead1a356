/** A file's text as the editor holds it: no byte order mark, and lines that end in LF. */
export function asEdited(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
}

export interface Caret {
  readonly file: string
  readonly offset: number
}

let caret: Caret | undefined

/** Notes where the user is typing in the plain editor, so that Monaco can go on from there. */
export function handOver(next: Caret | undefined): void {
  caret = next
}

export function handedOver(): Caret | undefined {
  return caret
}

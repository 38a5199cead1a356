/** 0 is fine, 1 is an error finding or a verdict other than `settled`, and 2 is wrong usage. */
export type Status = 0 | 1 | 2

/** Ends the command with a message and no stack. */
export class Failure extends Error {
  readonly status: Status

  constructor(message: string, status: Status = 2) {
    super(message)
    this.status = status
  }
}

import { GoError } from '../../go/error.ts'

/** The cloud refuses a write because of one attribute. */
export class Refusal extends GoError {
  readonly attribute: string

  constructor(attribute: string, message: string) {
    super(message)
    this.attribute = attribute
  }
}

export { admit } from './admit.ts'
export { compose } from './compose.ts'

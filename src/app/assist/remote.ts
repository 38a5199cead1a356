import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'

export const assistant = remote<typeof queries>('assist')

import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'

export const resourceQueries = remote<typeof queries>('resources')

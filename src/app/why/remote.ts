import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'

export const whyQueries = remote<typeof queries>('why')

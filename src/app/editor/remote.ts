import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'

export const editorQueries = remote<typeof queries>('editor')

export type { Finding } from './engine/finding.ts'
export type { File, Role } from './workspace/workspace.ts'

import type { Overlay } from './overlay.ts'

/** What Terraform's providers do in code, which no schema shows. These overlays always apply, before any preset's. */
export const BEHAVIOURS: readonly Overlay[] = []

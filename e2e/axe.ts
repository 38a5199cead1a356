import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

/** `view` names what is on screen, for the failure's message. */
export async function expectNoViolation(page: Page, view: string) {
  // The page has no frames, so axe needs no second page to join their results in.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] })
  const { violations } = await axe.analyze()
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => [id, html, any[0]?.message]))
  expect.soft(found, view).toEqual([])
}

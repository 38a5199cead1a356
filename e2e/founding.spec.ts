import { expect } from '@playwright/test'
import { findings, guide, inspector, results, test } from './page.ts'

const step = (text: string | RegExp) => [inspector, text] as const
const pane = (text: string | RegExp) => [results, text] as const
const finding = (text: string | RegExp) => [findings, text] as const
const cured = finding('Nothing to report.')

/** For each beat of each story, what must then be on screen. */
const STORIES = {
  'lost-ports': [
    [pane('failing')],
    [step('Create aws_security_group_rule')],
    [step('spec.forProvider.ingress'), finding('dropped fromPort: 0 and toPort: 0, which Terraform requires')],
    [step('Missing required argument')],
    [finding('cannot be deleted'), step('SecurityGroup')],
    [step('Delete aws_security_group'), pane('settled'), cured],
  ],
  'name-and-prefix': [
    [step('Create aws_security_group'), pane('failing')],
    [step('namePrefix: terraform-'), finding('added name and namePrefix')],
    [step(/conflicts with name/)],
    [pane(/name: terraform-/), cured],
  ],
  'two-owners': [
    [pane('looping')],
    [step('Update aws_network_acl'), finding('both own ingress in the cloud and undo each other every 2 rounds')],
    [step(/Round 5.*Create aws_network_acl_rule/)],
    [pane('settled'), finding('it is only in status.atProvider')],
  ],
  'protocol-spelling': [
    [pane('"protocol": "6"')],
    [step('replace'), finding('is "6" in the spec and reads back as "tcp"')],
    [step(/refuse to update/)],
    [pane('protocol: "6"'), cured],
  ],
  'hashed-user-data': [
    [pane('echo hello')],
    [finding('The cloud did not receive the userData'), step(/state function/i)],
    [pane('user_data: 7ab9e1ebee7aa7f6ab88b6001c017d19c3e27d14')],
    [pane(/user_data: .*echo hello/), cured],
  ],
  'stale-external-name': [
    [step(/cloud object of .*deleted/)],
    [pane('crossplane.io/external-name: tgw-attach-'), finding('this provider release never overwrites the name')],
    [step('Create aws_ec2_transit_gateway_vpc_attachment'), finding('is still in the cloud, but nothing manages it')],
    [step('Round 5'), cured],
  ],
  'match-fallback': [
    [pane('note: NoMatch')],
    [
      step(/Input"blue-cluster".*Output"NoMatch"/),
      finding('the value being overwritten, which a transform never sees'),
    ],
    [finding(/indentation/)],
    [step('Output"Matched"'), cured],
  ],
}

for (const [id, beats] of Object.entries(STORIES)) {
  test(`the story ${id} explains its bug, and shows it gone today`, async ({ page }) => {
    await page.goto(`./#example=${id}`)
    for (const [index, sights] of beats.entries()) {
      if (index > 0) await guide(page).getByRole('button', { name: 'Next' }).click()
      await expect(guide(page)).toContainText(`${index + 1} of ${beats.length}`)
      for (const [part, text] of sights) await expect(part(page)).toContainText(text)
    }
    await expect(guide(page).getByRole('button', { name: 'Today' })).toHaveAttribute('aria-pressed', 'true')
  })
}

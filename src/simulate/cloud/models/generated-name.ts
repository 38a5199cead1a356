import { stringAt } from '../../../go/path.ts'
import type { Model } from '../model.ts'

const TIME = '202401010000000000'

/** Terraform's provider makes up a missing name, and reads the prefix back from any name that looks made up. */
export const GENERATED_NAME: NonNullable<Model['values']> = {
  name: (object) => `${stringAt(object, 'name_prefix') || 'terraform-'}${TIME}{#8}`,
  name_prefix: (object) => /^(.*)\d{18}[\da-f]{8}$/.exec(stringAt(object, 'name') ?? '')?.[1],
}

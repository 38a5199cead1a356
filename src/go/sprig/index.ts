import type { Functions } from '../template/function.ts'
import { cryptography } from './crypto.ts'
import { dates } from './dates.ts'
import { defaults } from './defaults.ts'
import { dicts } from './dicts.ts'
import { encoding } from './encoding.ts'
import { lists } from './lists.ts'
import { math } from './math.ts'
import { paths } from './paths.ts'
import { placeholders } from './placeholders.ts'
import { random } from './random.ts'
import { regex } from './regex.ts'
import { semver } from './semver.ts'
import { strings } from './strings.ts'
import { words } from './words.ts'

/** Sprig 3.3.0, without `env` and `expandenv`. */
export const sprig: Functions = {
  ...cryptography,
  ...dates,
  ...defaults,
  ...dicts,
  ...encoding,
  ...lists,
  ...math,
  ...paths,
  ...placeholders,
  ...random,
  ...regex,
  ...semver,
  ...strings,
  ...words,
}

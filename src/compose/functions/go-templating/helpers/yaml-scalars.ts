import { Time, toTime } from '../../../../go/sprig/time-values.ts'
import { readInteger } from '../../../../go/strconv.ts'
import { recovering } from '../../../../go/template/function.ts'
import { int } from '../../../../go/template/values.ts'
import { Typed, type Operand } from '../../../../go/typed.ts'
import { resolvePlain } from '../../../../kube/yaml/scalars.ts'

const TIME_LAYOUTS = [
  '2006-1-2T15:4:5.999999999Z07:00',
  '2006-1-2t15:4:5.999999999Z07:00',
  '2006-1-2 15:4:5.999999999',
  '2006-1-2',
]

function readTime(text: string): Time | undefined {
  if (!/^\d{4}-/.test(text)) return undefined
  const times = TIME_LAYOUTS.map((layout) =>
    recovering<Time | undefined>(
      () => toTime(layout, text),
      () => undefined,
    ),
  )
  return times.find(Boolean)
}

/** What an unquoted scalar means to Go's yaml.v3. Unlike Kubernetes, it keeps `yes` a string and reads timestamps. */
export function resolveScalar(text: string): Operand {
  const value = resolvePlain(text)
  if (typeof value === 'boolean') return /^(true|false)$/i.test(text) ? value : text
  if (typeof value === 'bigint') return int(value)
  if (typeof value === 'string') return readTime(text) ?? text
  const whole = value === null ? undefined : readInteger(text.replaceAll('_', ''), 0)
  return whole !== undefined && whole > 0n && whole < 2n ** 64n ? new Typed('uint64', whole) : value
}

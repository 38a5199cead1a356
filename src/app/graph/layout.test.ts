import { expect, test } from 'vitest'
import type { Edge } from '../../explain/graph.ts'
import { layOut } from './layout.ts'

test.each([4, 50, 200])('200 resources in families of %i lie apart, in about the shape of a pane', (size) => {
  const ids = Array.from({ length: 200 }, (_, index) => `r${index}`)
  const edges = ids.flatMap((to, index): Edge[] => [
    { kind: 'owns', from: '__proto__', to, fields: [] },
    ...(index % size ? [{ kind: 'reference' as const, from: `r${index - (index % size)}`, to, fields: [] }] : []),
  ])
  const boxes = [...layOut(['__proto__', ...ids], edges).nodes.values()]
  expect(boxes).toHaveLength(201)
  const overlapping = boxes.filter((a) =>
    boxes.some((b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height),
  )
  expect(overlapping).toEqual([])
  const [width, height] = (['x', 'y'] as const).map(
    (axis) => Math.max(...boxes.map((box) => box[axis])) - Math.min(...boxes.map((box) => box[axis])),
  )
  expect(Math.max(width! / height!, height! / width!)).toBeLessThan(3)
})

const LETTER = /^\p{L}/u
const DIGITS = /^\d*/

/** The order in which Go's YAML writer prints keys: runs of digits by their number, and letters after all else. */
export function compareKeys(a: string, b: string): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  if (at === a.length || at === b.length) return a.length - b.length
  const [restA, restB] = [a.slice(at), b.slice(at)]
  const byCharacter = restA < restB ? -1 : 1
  const [letterA, letterB] = [LETTER.test(restA), LETTER.test(restB)]
  if (letterA || letterB) return Number(letterA) - Number(letterB) || byCharacter
  let runStart = at
  while (runStart > 0 && /\d/.test(a[runStart - 1]!)) runStart--
  const shared = a.slice(runStart, at)
  const [runA, runB] = [shared + DIGITS.exec(restA)![0], shared + DIGITS.exec(restB)![0]]
  return Number(runA) - Number(runB) || runA.length - runB.length || byCharacter
}

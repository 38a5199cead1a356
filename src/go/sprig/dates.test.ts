import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('dates', () => {
  it.each([
    [
      'date "Mon Monday Jan January _2 002 06 3:4:5 PM .000 Z07:00 MST" 1700000000',
      'Tue Tuesday Nov November 14 318 23 10:13:20 PM .000 Z UTC',
    ],
    ['dateInZone "15:04 MST -07" 1720000000 "Europe/Berlin"', '11:46 CEST +02'],
    ['toDate "2006-01-02T15:04:05Z07:00" "2024-02-29T01:02:03.5+02:00"', '2024-02-29 01:02:03.5 +0200 +0200'],
    ['toDate "2006" "x"', '0001-01-01 00:00:00 +0000 UTC'],
    ['mustToDate "2006-01-02" "2023-02-29"', 'error: parsing time "2023-02-29": day out of range'],
    ['mustToDate "2006-01" "2023-13"', 'error: parsing time "2023-13": month out of range'],
    ['mustToDate "Jan 2 3PM" "feb 3 4PM!"', 'error: parsing time "feb 3 4PM!": extra text: "!"'],
    ['((toDate "2006-01-02" "2024-01-31").AddDate 0 1 0).Format "2006-01-02"', '2024-03-02'],
    ['(toDate "2006" "2025").Sub (toDate "2006" "2024")', '8784h0m0s'],
    ['toDate "2006" "2024" | dateModify "-1.5h" | unixEpoch', '1704061800'],
    ['mustDateModify "1" (toDate "2006" "2024")', 'error: time: missing unit in duration "1"'],
    ['list (duration "3700") (duration 5) (durationRound "49h") (durationRound "1s")', '[1h1m40s 0s 2d 0s]'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})

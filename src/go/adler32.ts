const MODULUS = 65521

export function adler32(bytes: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0]
  for (const byte of bytes) {
    sum = (sum + byte) % MODULUS
    sumOfSums = (sumOfSums + sum) % MODULUS
  }
  return sumOfSums * 65536 + sum
}

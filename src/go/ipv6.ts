/** An IPv6 address as Go prints it, or undefined for any other text. URLs spell it in the same way, that of RFC 5952. */
export function canonicalIpv6(text: string): string | undefined {
  const url = `http://[${text}]`
  return /^[\da-f:.]+$/i.test(text) && URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : undefined
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1)
}

/** Upjet's rule: `vpc_id` is `vpcId`, and `checksum_crc32c` is `checksumCrc32C`. */
export function crdNameOf(tfName: string): string {
  return tfName.replace(/_+(.?)|(?<=\d)([a-z])/g, (_, first?: string, afterDigit?: string) =>
    (first ?? afterDigit ?? '').toUpperCase(),
  )
}

/** The likeliest Terraform name. It cannot be exact: `addressLine1` is `address_line_1`, but `ipv6` is `ipv6`. */
export function tfNameOf(crdName: string): string {
  return crdName.replace(/(?<!^)[A-Z]/g, '_$&').toLowerCase()
}

/** A secret field is named after the argument that it fills. */
export function fieldNameOf(tfName: string, secret: boolean): string {
  return crdNameOf(tfName) + (secret ? 'SecretRef' : '')
}

export function refNameOf(fieldName: string, list: boolean): string {
  return fieldName + (list ? 'Refs' : 'Ref')
}

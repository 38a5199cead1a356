import type { ReactNode } from 'react'

export default function TerraformPane(): ReactNode {
  return <p className="empty">Terraform JSON is not shown on this page yet.</p>
}

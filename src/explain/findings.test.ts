import { expect, it } from 'vitest'
import { simulate } from '../index.ts'

it('puts the note that explains a failing run before a note on an earlier line', async () => {
  const text = `apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata: {name: old}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: a}
spec: {forProvider: {region: eu-west-1, vpcIdRef: {name: elsewhere}}}
`
  const { findings } = await simulate([{ name: 'a.yaml', text }])
  expect(findings.map(({ code, severity, line }) => [code, severity, line])).toEqual([
    ['reference-unresolved', 'info', 9],
    ['deprecated-version', 'info', 1],
  ])
})

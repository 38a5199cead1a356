title: The environment
summary: Read facts about the cluster.
section: Composing resources
order: 180
text: |
  Some values belong to the cluster, not to an XR. They live in an EnvironmentConfig, here in `environment.yaml`. The
  pipeline's first step merges its `data` into the *environment*, which a patch of `type: FromEnvironmentFieldPath`
  reads.
task: |
  Put the bucket in the region that the environment names.
hint: |
  Paths start inside `data`, so the source is `aws.region`.
goal:
- expect:
  - {resource: bucket, field: spec.forProvider.region, equals: eu-north-1}
- name: In an environment with the region ap-south-1
  given: {environment.yaml: {data: {aws: {region: ap-south-1}}}}
  expect:
  - {resource: bucket, field: spec.forProvider.region, equals: ap-south-1}
solution:
- find: 'toFieldPath: spec.forProvider.tags.team'
  replace: |-
    toFieldPath: spec.forProvider.tags.team
            - type: FromEnvironmentFieldPath
              fromFieldPath: aws.region
              toFieldPath: spec.forProvider.region

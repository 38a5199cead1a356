title: The match that never matched
summary: A match transform reads the source field, not the one that it overwrites.
section: The bugs that started Patchbay
order: 170
acts:
- name: Then
  verdicts: [settled]
  findings: [match-fell-back]
  expect:
  - {resource: policy, field: metadata.annotations.note, equals: NoMatch}
  beats:
  - text: |
      The base sets the annotation `note` to `draft-text`, and a match transform has a pattern for just that. Yet the
      result is the fallback, as in the provider-upjet-aws report "PnT Match transform not working as expected".
    show: {resource: policy, field: metadata.annotations.note, mark: "note: draft-text"}
  - text: |
      A transform gets the value of `fromFieldPath`, here `blue-cluster`. It never sees the value that the patch is
      about to overwrite.
    show: {resource: policy, finding: match-fell-back}
- name: As pasted
  changes:
  - find: "metadata:\n  name: blue\nspec:\n  name: blue-cluster"
    replace: "metadata:\nname: blue\nspec:\nname: blue-cluster"
  findings: [paste-lost-indentation]
  beats:
  - text: |
      The report's YAML had a second problem: it lost its indentation under `metadata:` and `spec:` when it was pasted.
      Patchbay names that cause at the first such line.
    show: {finding: paste-lost-indentation}
- name: Today
  changes:
  - {find: "literal: draft-text", replace: "literal: blue-cluster"}
  verdicts: [settled]
  expect:
  - {resource: policy, field: metadata.annotations.note, equals: Matched}
  beats:
  - text: |
      There is no preset to switch off, because match works the same way today. Write the pattern for the source's
      value, and it matches.
    show: {resource: policy, step: transform, title: match}

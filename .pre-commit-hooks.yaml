- id: playrules-check
  name: playrules check
  description: Validate rule files, and play some random games of each.
  entry: playrules check --strict
  language: python
  types: [yaml]
  files: ^rules/
  require_serial: true
- id: playrules-test
  name: playrules test
  description: Run the tests inside rule files.
  entry: playrules test
  language: python
  types: [yaml]
  files: ^rules/
  require_serial: true

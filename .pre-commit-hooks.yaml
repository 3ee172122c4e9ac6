# Both always run, since a commit that only deletes a parent gives them no file.
- id: playrules-check
  name: playrules check
  description: Validate the rule files that a commit affects, and play some random games of each.
  entry: python -P -m playrules_runner.hook check --strict
  language: python
  types: [yaml]
  files: ^rules/
  always_run: true
  require_serial: true
- id: playrules-test
  name: playrules test
  description: Run the tests inside the rule files that a commit affects.
  entry: python -P -m playrules_runner.hook test
  language: python
  types: [yaml]
  files: ^rules/
  always_run: true
  require_serial: true

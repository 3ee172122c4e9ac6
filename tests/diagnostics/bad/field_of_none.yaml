extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do: assert top(table).rank == A

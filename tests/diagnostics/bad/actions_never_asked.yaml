extends: others/base.yaml
phases:
  waiting:
    do: shuffle stock

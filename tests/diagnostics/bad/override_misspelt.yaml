extends: others/base.yaml
phases:
  waitng:
    do: shuffle stock

extends: others/base.yaml
phases:
  first:
    goes_before: wating
    do: shuffle stock

extends: others/base.yaml
zones:
  pile: {seenby: all}

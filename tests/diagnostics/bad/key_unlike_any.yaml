extends: others/base.yaml
zones:
  pile: {seen_by: all, colour: red}

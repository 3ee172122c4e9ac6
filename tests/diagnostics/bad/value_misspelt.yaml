extends: others/base.yaml
zones:
  pile: {per: players, seen_by: all}

extends: others/base.yaml
vars:
  table: 0

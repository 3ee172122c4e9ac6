extends: others/base.yaml
define:
  x: [1, 3, 2][0]

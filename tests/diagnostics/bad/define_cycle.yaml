extends: others/base.yaml
define:
  a: b + 1
  b: a + 1

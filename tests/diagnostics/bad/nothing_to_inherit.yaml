extends: others/base.yaml
define:
  bonus: inherited + 1

extends: others/base.yaml
triggers:
  bonus:
    after: wiat
    do: shuffle stock

extends: others/base.yaml
about: !!bool x

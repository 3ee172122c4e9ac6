extends: others/base.yaml

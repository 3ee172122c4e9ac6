extends: others/base.yaml
playres: 2

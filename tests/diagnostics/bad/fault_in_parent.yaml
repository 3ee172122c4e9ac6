extends: others/parent.yaml

extends: others/circle.yaml

extends: others/base.yaml
Players: 2

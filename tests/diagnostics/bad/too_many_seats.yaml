extends: others/base.yaml
players: 40

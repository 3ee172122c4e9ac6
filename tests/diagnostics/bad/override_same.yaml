extends: others/base.yaml
players: 3

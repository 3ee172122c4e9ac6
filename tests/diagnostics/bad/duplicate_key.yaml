extends: others/base.yaml
players: 2
about: Twice
players: 3

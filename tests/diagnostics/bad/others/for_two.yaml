extends: base.yaml
players: 2

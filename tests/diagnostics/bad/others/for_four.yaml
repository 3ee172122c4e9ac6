extends: base.yaml
players: 4

extends: others/base.yaml
players: {min: 4, max: 2}

extends: others/base.yaml
players: {min: 2, max: 4
about: Open

extends: others/base.yaml
about: "Never closed
players: 2

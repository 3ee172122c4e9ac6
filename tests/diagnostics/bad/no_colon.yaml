extends: others/base.yaml
players: 2
about
source: None

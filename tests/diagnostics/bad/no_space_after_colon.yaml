extends: others/base.yaml
players: 2
about:Cramped
source: None

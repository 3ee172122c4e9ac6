extends: others/base.yaml
tests:
  idle:
    players: 3

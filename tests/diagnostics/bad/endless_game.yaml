extends: others/base.yaml
phases:
  waiting:
    repeat_until: player.score > 0

extends: others/base.yaml
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - draw 1 to player.hnad

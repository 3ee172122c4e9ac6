extends: others/base.yaml
phases:
  closing:
    do:
      - end closing
      - set player.score += 1

extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do:
          - while true: set player.score = 0

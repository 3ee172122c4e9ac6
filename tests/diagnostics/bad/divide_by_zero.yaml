extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do: set player.score = 1 // count(table)

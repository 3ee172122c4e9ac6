extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do: draw 1 from table to player.hand

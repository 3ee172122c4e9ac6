extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do: assert count(player.hand) == 4

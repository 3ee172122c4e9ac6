extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        when: count(player.hand) > 5

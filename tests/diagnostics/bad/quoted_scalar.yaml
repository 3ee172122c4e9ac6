extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        when: "count(player.hand) > 0
          and player.scor < 3"

extends: others/base.yaml
phases:
  greeting:
    do:
      - say You are player #1 today
      - say Well played.
        - set player.score += 1

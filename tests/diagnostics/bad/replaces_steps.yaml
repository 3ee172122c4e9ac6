extends: others/shuffling.yaml
phases:
  waiting:
    actions:
      wait: {do: set player.score += 1}

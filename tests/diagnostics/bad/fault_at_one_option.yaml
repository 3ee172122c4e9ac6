extends: others/base.yaml
options:
  share: {default: 1, values: [0, 1]}
phases:
  waiting:
    actions:
      wait:
        do: set player.score = count(stock) // share

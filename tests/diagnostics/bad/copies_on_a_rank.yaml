extends: others/base.yaml
deck:
  ranks:
    1: {copies: 3}
    2:
deal: {hand: 1}

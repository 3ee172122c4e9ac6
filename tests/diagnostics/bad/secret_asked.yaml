extends: others/base.yaml
phases:
  waiting:
    do:
      - if top(stock).suit == hearts: ask P1

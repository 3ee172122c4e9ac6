extends: others/base.yaml
bots:
  cheat:
    rules:
      wait: {when: top(stock).suit == hearts}

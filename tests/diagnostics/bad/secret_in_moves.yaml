extends: others/base.yaml
phases:
  waiting:
    actions:
      wait:
        do: shuffle stock
        pick: {n: 1..2}
        must:
          lucky: n == 1 or top(stock).suit == hearts

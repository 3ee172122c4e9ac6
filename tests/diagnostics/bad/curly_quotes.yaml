extends: others/base.yaml
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - assert top(stock).suit == ‘hearts

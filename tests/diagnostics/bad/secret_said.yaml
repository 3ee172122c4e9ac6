extends: others/base.yaml
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 1
    do:
      - say The next card is {top(stock)}

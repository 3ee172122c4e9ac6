extends: others/base.yaml
define: {goal: 1}
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - set goal = 2

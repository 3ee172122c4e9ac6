extends: others/base.yaml
names:
  side: [red, blue]
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - say {red}

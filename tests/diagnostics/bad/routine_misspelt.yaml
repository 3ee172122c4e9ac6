extends: others/base.yaml
routines:
  tidy:
    do: shuffle stock
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - run tdy

extends: others/base.yaml
tests:
  six cards:
    expect: count(P1.hand) == 6

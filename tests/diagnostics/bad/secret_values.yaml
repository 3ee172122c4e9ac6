extends: others/base.yaml
vars:
  wanted: {type: list of card, seen_by: nobody}
phases:
  wishing:
    do: set wanted += top(stock)

extends: others/base.yaml
abuot: x
zones:
  pile: {per: seat, sen_by: all}
win: 3

extends: others/base.yaml
zones:
  手札: {seen_by: all}
phases:
  waiting:
    actions:
      wait:
        when: count(手札) > 0 and 手礼 > 1

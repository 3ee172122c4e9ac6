extends: others/base.yaml
zones:
    pile: {seen_by: all}
  heap: {seen_by: all}

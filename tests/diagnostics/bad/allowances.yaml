extends: others/base.yaml
name: Allowing  # playrules: allow unused-name because it was once needed
vars:
  # playrules: allow unused-name
  idle: 0

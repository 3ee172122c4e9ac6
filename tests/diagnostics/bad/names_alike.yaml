extends: others/base.yaml
phases:
  closing:
    actions:
      go:
      Go:

extends: others/base.yaml
phases:
  waiting:
    actions:
      wait: {secret: 3}

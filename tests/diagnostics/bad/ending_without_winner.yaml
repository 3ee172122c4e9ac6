extends: others/base.yaml
win:
  other: {ends_when: true}

extends: others/base.yaml
vars:
  led: {type: siut}

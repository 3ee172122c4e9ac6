extends: others/base.yaml
deck: {without: heart}

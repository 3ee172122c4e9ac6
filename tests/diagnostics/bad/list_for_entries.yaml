extends: others/base.yaml
zones: [pile, heap]

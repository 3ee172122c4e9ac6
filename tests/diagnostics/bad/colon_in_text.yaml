extends: others/base.yaml
about: The aim: win

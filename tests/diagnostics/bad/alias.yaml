extends: others/base.yaml
about: *nowhere

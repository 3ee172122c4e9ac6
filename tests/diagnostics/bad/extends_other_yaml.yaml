extends: others/settings.yaml

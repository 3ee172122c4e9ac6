extends: others/base.yaml
about: "Red \e[31m"

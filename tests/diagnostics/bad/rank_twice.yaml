extends: others/base.yaml
deck: {ranks: A 2 2}

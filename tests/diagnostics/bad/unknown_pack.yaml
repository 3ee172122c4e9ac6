extends: others/base.yaml
packs: [jokers]

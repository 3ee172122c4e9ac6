extends: others/base.yaml
phases:
  waiting:
    actions:
      crowd: {when: count(players) > 20}

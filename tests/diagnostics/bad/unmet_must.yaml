extends: others/base.yaml
must:
  a_crowd: {that: count(players) > 8, about: It takes nine.}

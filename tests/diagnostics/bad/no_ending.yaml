extends: others/base.yaml
win:
  done: {ends_when: player.score > 0}

extends: others/base.yaml
phases:
  play:
    turns_from: P1
    repeat_until: true
    do:
      - let n = count(tabel)
      - set player.score = n + 1
      - shufle stock
      - set player.score = true

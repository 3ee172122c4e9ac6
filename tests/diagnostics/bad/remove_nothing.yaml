extends: others/base.yaml
zones:
  tabel: remove

extends: others/base.yaml
vars: {n: 3}
combos:
  set: {of_a_kind: n}

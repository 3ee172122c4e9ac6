extends: base.yaml
phases:
  waiting:
    actions:
      wait: {do: shuffle stock}

extends: others/base.yaml
define:
  worth:
    1: 5
	other: 3

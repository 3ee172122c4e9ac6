extends: others/base.yaml
define: {most: max(1, 2) > 1}

extends: others/base.yaml
vars: {spare: 0}
define: {goal: 10}

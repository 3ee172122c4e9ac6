extends: ../extends_cycle.yaml

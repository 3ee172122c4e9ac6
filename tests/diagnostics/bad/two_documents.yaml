extends: others/base.yaml
---
name: Again

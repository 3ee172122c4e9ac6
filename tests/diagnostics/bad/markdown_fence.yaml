```yaml
extends: others/base.yaml
```

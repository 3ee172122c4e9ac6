Here is the variant:
```yaml
extends: others/base.yaml
```

extends: others/base.yaml
include: others/part.yaml

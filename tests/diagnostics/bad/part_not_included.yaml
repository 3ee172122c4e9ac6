part_of: others/base.yaml
define: {two: 2}

extends: patterns.yaml
name: Patterns by rank
about: Cards of one rank are one move, and those that everyone has seen are spent first.
deck: {alike: rank}

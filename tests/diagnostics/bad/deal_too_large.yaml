extends: others/base.yaml
players: {min: 2, max: 8, default: 2}
deal: {hand: 7}

# yaml-language-server: $schema=../../schemas/rules.schema.json
pack_for: ../sanguosha.yaml
about: The tricks and equipment that bring the draw pile up to the standard 108 cards.
include: [tricks.yaml, delayed_tricks.yaml, equipment.yaml]

tests:
  the standard deck has 27 cards of each suit:
    expect:
      - all(count(c for c in all_cards if c.suit == s) == 27 for s in suits)
      - (count(c for c in all_cards if c.type == t) for t in [basic, trick, delayed, equipment]) == [53, 31, 5, 19]

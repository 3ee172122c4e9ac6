# The seat sees every card go into its library. Only their order is hidden, and the bot does not read that.
name: Own deck
players: 1
deck: {zone: supply, cards: {smithy: {copies: 3}}}
zones: {supply: {seen_by: all}, library: {per: player, seen_by: nobody}}
phases:
  play:
    repeat_until: play.number == 2
    actions:
      buy: {do: draw 1 from supply to player.library}
      done:
win: {done: {tie: true}}
bots:
  one_smithy:
    rules:
      buy: {when: not any(c.kind == smithy for c in player.library)}
      done:

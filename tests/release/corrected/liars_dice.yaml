# Liar's Dice has no limit on rounds. The release stopped after 100, which a variant with more dice can reach.
options: {deals: 100}

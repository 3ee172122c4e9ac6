# The release stopped a deal after 100 cards, and the game after 20 deals.
options: {deals: 20, most_plays: 100}

# The release stopped after 100 deals.
options: {deals: 100}

# The release stopped after 50 deals.
options: {deals: 50}

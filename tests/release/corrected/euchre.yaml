# The release stopped after 200 deals.
options: {deals: 200}

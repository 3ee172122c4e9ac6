# Play goes on until someone reaches the target, and taking upcards never voids a deal.
options: {deals: 20, upcard_limit: 50}

# Play goes on until someone reaches the target.
options: {deals: 100}

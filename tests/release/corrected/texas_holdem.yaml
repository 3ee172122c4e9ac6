# Play goes on until one player has every chip. When two are left, nobody pays the big blind twice running.
options: {deals: 100}

# The release called the game a tie when nobody bid.
options: {all_pass_redeals: false}

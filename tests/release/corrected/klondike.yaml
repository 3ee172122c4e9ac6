# A patience may be given up at any time, and is not lost by idle moves.
options: {resign_at_will: false, idle_move_limit: 80}

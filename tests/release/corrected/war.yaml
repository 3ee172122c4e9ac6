# War has no limit on battles. The release called a tie after 10,000.
options: {max_battles: 10000}

"""How long a game takes, which days were hard, and where to put the medals."""

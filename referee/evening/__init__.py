"""People over several matches: who has won, and who owes whom."""

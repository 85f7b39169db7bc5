"""Limits on what a match holds. Raise them freely; lowering one would lock out old exports."""

NAME_LENGTH = 60
ID_LENGTH = 200
TEXT_LENGTH = 2_000
POINTS = 100_000
TARGET = 1_000_000
SHEET_LINES = 20
ROUNDS = 5_000
ENTRIES = 20_000
FILE_BYTES = 16 * 1024 * 1024
NOTE_LENGTH = 200
PEOPLE = 12
AMOUNT = 1_000_000_000_000
STAKE = 1_000_000
EVENING_MATCHES = 200  # these two hold only for what is added at the table
PAYMENTS = 1_000

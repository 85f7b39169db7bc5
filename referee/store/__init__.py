"""The SQLite database: append and read. It knows no game."""

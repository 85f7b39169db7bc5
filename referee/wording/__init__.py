"""Codes, numbers and cards, turned into sentences for players."""

"""Exported files: writing them, and checking them on their way back."""

"""An evening owns its people, its payments and its stakes. It knows a match by its summary."""

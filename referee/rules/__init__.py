"""Cards and games as pure functions. They answer in codes and numbers, never in sentences."""

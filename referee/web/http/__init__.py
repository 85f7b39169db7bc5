"""HTTP plumbing. Nothing here knows about cards."""

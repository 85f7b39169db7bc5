"""The pages. Each works without JavaScript, which only makes it quicker."""

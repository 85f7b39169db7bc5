"""A module for each thing. Every page works without JavaScript, which only makes it quicker."""

"""Pages and the API: two thin views of the same forms and rules."""

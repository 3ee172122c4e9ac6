"""One line of a rule file to a syntax tree."""

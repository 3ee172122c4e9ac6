"""Tools for whoever writes a rule file: checking it, testing it and looking inside it."""

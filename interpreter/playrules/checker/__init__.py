"""Names, types and secrecy: a validated tree to a Program."""

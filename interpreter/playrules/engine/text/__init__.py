"""Values and events as words."""

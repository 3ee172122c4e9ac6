"""The table of cards and actions: how often each is offered and taken, and how its takers fare."""

"""`playrules diff`: what a variant changes, in its rules and in play. Start with `report`."""

"""The checked game: typed expressions, and flow as flat instructions. Nothing changes it after checking."""

"""What is wrong with a file that loads."""

from playrules.authoring.lint.program import oversized_deals, unguessable_variables, unused_names
from playrules.authoring.lint.slips import slips

__all__ = ["oversized_deals", "slips", "unguessable_variables", "unused_names"]

"""Remarks that are no part of a result. Unless logging is set up, they go to standard error."""

import logging
from functools import cache

from playrules._errors import printable


@cache
def tell_once(message: str) -> None:
    logging.getLogger("playrules").warning("playrules: %s", printable(message))

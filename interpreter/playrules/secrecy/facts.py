"""What a seat may not know about a value. A fact is a set of bits, so facts join with `|`."""

Fact = int

SECRET = 1  # the value itself, down to a list's length and whether it is `none`
UNSEEN = 2  # the faces of its pieces
UNPLACED = 4  # where its pieces lie
PUBLIC = 8  # no secret. It is left off only what is sure to be the seat, or the seat's own team or zone
BLIND = 16  # a pick yet to be made, whose pieces' zones are known but not their places there
LOST = UNSEEN | UNPLACED  # with neither a face nor a place, the seat cannot say which pieces they are
HIDDEN = SECRET | LOST
ANY_ZONE = -32  # the bits from here up say which zones it may be
ANYTHING = HIDDEN | PUBLIC | ANY_ZONE


def is_unknown(fact: Fact) -> bool:
    return bool(fact & SECRET) or fact & LOST == LOST

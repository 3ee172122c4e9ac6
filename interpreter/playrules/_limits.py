"""The stated limits. Rule files depend on them, so they may only rise."""

import sys

FORMAT = 1

FILE_BYTES = 1_000_000
NESTING = 64
NODES = 100_000
FILES = 32

EXPRESSION_LENGTH = 2_000
EXPRESSION_DEPTH = 100
DEFINITION_USES = 20_000
TUPLE_PARTS = 1_024

SEATS = 16
CARDS = 1_024
PILES = 1_024
DICE = 64
DIE_FACES = 1_024
VARIABLE_VALUES = 1_000_000

LIST = 200_000
KEPT_LIST = 1_024
STEPS = 100_000
ITERATIONS = 5_000_000
CALL_DEPTH = 128
DECISIONS = 1_000_000

# Symmetric, which leaves the lowest 64-bit value free to stand for `none` in a flat state.
LARGEST_INT = 2**63 - 1
SEED_BITS = 128


def allow_deep_calls() -> None:
    """Make room on Python's stack for CALL_DEPTH nested definitions of ordinary size."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))

"""Turns the bytes of a rule file into text."""

from chardet import detect

from playrules._limits import FILE_BYTES

# With the byte order named, a byte order mark stays in the text, and so survives a save.
_UNICODE = ("ascii", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Only one for Latin letters: a few accents cannot tell Windows-1252 from its neighbours.
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "koi8-r", "gb18030", "big5hkscs", "cp932", "cp949")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    found = detect(data, max_bytes=FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    encoding = (found["encoding"] or "utf-8").replace("ascii", "utf-8")
    return data.decode(encoding, errors="replace"), encoding

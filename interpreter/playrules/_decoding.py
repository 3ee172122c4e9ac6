"""Turns the bytes of a rule file into text."""

import re
from contextlib import suppress

# With the byte order named, a byte order mark stays in the text, and so survives a save.
_UNICODE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# Only one for Latin letters: a few accents cannot tell Windows-1252 from its neighbours.
_CODE_PAGES = ("cp1252", "cp1251", "koi8-r", "gb18030", "big5hkscs", "cp932", "cp949")
# Four bytes running outside ASCII, but not a rule of one ornament.
_OTHER_SCRIPT = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{3}")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    wide = b"\0" in data[:4]
    # Starting chardet takes a tenth of a second, which UTF-8 need not pay.
    if not wide:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8"), "utf-8"
    import chardet

    # Shown the whole file, it goes by the English keywords, and takes a Chinese title for Latin letters.
    sample = data if wide else b" ".join(filter(_OTHER_SCRIPT.search, data.split()))
    found = chardet.detect(
        sample, include_encodings=_UNICODE + _CODE_PAGES, empty_input_encoding="cp1252", compat_names=False
    )
    encoding = found["encoding"] or "cp1252"
    return data.decode(encoding, errors="replace"), encoding

"""Bytes to one validated YAML tree with positions: decoding, `extends`, packs and the schema."""

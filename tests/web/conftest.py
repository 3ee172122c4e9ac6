from support.server import serve, server  # noqa: F401

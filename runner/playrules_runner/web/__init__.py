"""The table in the browser: its server, and in `static` its pages."""

"""The language server. Importing `server` needs pygls."""

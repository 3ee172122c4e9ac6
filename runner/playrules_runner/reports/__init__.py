"""What `simulate` and `compare` return, as terminal text, CSV and HTML. Each needs only that data."""

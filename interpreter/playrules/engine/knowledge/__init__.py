"""What one seat knows: its history, memory and view, and samples that agree with them."""

"""brat's stand-off format: a .txt and an .ann a note."""

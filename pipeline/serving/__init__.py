"""`casflow serve`: annotates notes over HTTP, and answers INCEpTION. No log line and no error reply quotes a note."""

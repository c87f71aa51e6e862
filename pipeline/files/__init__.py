"""Reading files as people save them: text, delimited tables and XML."""

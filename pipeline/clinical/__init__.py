"""The one view of a note's drugs, conditions and events, which tables, formats and scores share."""

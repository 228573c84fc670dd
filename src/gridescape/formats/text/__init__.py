"""Maps that are drawn in symbols: plain text, spreadsheets, and lists in a program."""

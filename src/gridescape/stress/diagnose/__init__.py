"""Says why a program fails."""

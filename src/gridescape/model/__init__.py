"""The values that everything else passes around: rules, levels, routes and errors."""

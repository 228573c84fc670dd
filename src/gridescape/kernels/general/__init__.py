"""The searches that are right for every level. They know only what `rules` tells them."""

"""The shortcut for a route with many keys, which is planned from one key or door to the next."""

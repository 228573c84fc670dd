"""Memory that is charged to a budget, and the tables and queues that are built on it."""

"""Answers that are derived from a level: replays, margins, explanations and audits."""

"""Exact chances for every position: how they are numbered, worked out and stored."""

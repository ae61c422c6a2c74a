"""Makes the tables of host API names from the vendors' headers."""

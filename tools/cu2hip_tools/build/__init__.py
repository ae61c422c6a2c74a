"""The build's Python: it checks the tables, turns them into C, and installs."""

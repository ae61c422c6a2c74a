"""What the build, the tests and the commands in tools/ share."""

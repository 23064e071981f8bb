"""Personal data: which columns hold it, and of what kind."""

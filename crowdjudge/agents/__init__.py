"""One folder for each judgement of the method."""

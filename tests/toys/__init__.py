"""A space and a law that the engine has never heard of, to show that each is an addition and no more."""

"""A package, so that its browser and its lab last as long as its tests and no longer."""

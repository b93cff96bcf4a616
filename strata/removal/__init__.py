"""The only code that removes history: `strata erase` and `strata archive`."""

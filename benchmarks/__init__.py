"""Times strata and its peers as whole processes. docs/speed.md has the method and the figures."""

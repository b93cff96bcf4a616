"""`python runner.py` is the `strata` command, run from a checkout."""

from strata.cli import main

if __name__ == "__main__":
    main()

"""Made-up taxi trips and a zone list, with the flaws of the real ones."""

from strata.demo.taxi.generator import generate, is_demo, write_trips, write_zones

__all__ = ["generate", "is_demo", "write_trips", "write_zones"]

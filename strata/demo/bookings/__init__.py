"""The demo airline: a source that grows by a day at a time, and changes its recent rows as a real one does."""

from strata.demo.bookings.embedded import create_empty
from strata.demo.bookings.generator import Generated, generate, is_demo

__all__ = ["Generated", "create_empty", "generate", "is_demo"]

"""Hypothesis strategies for whatever JSON can hold."""

from hypothesis import strategies as st

texts = st.text(st.characters(codec="utf-8") | st.sampled_from("\0\n\r\x1e\x7f\u2028\"'\\,|😀"), max_size=6)
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
json_values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=5)
json_objects = st.dictionaries(texts, json_values, max_size=3)

macros:
  - name: json_path_text
    description: >-
      What a JSON document holds at a path, as text.
    arguments:
      - name: document
        type: str
        description: A SQL expression for JSON text.
      - name: path
        type: list[str]
        description: The names that lead to the field, outermost first.

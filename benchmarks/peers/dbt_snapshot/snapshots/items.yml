sources:
  - name: public
    database: "{{ 'source' if target.type == 'duckdb' else target.database }}"
    tables:
      - name: items

snapshots:
  - name: items
    relation: source('public', 'items')
    config:
      target_schema: history
      unique_key: id
      strategy: check
      check_cols: all
      hard_deletes: new_record

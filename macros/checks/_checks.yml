macros:
  - name: test_has_parent
    description: Warns of live ODS rows that have no parent. It does not fail, because a child can arrive a build early.
    arguments:
      - &model {name: model, type: relation, description: The model under test.}
      - {name: column, type: string, description: The child's column that names its parent.}
      - {name: parent, type: relation, description: The parent's `_current` view.}
      - {name: parent_column, type: string, description: The parent's key column.}

  - name: test_landed_as_counted
    description: Fails unless a stg table holds as many rows of each load as the source counted.
    arguments:
      - *model

  - name: test_sound_history
    description: >
      Fails unless each version has a whole key and its own place in that key's history, and `audit.loads` accounts for
      them all.
    arguments:
      - *model

  - name: is_testing_everything
    description: False under `dbt build`, which tests what it wrote. True under `dbt test`.

  - name: tested_versions
    description: A condition that picks the versions of an ODS table that are to be tested.
    arguments:
      - {name: ods, type: relation, description: The ODS table.}

  - name: tested_rows
    description: A condition that picks the rows of a dds or dm table that are to be tested.
    arguments:
      - {name: column, type: string, description: The column by which rows are picked.}
      - {name: relation, type: any, description: The table whose last changes give that column's values.}

  - name: is_compared
    description: Whether a test may compare a model with its inputs. It may not in a build that leaves the model out.
    arguments:
      - {name: model_name, type: string, description: "The model's name, as given to `ref()`."}

  - name: test_unique_key
    description: Fails if two rows share the columns' values, or one of them is null.
    arguments:
      - *model
      - name: columns
        type: list[string]
        description: The key. A build tests only the values of its first column that changed.
      - name: changes_of
        type: optional[relation]
        description: For a model that keeps no changes of its own, an input with that first column.

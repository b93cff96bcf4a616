# For a project made by `strata init`. Copy it to .github/workflows/, then set the repository's variables and secret.
# It builds into a DuckDB file that ends with the job, so it never touches your warehouse. It reads the whole
# source, so name a small copy of it.
name: Warehouse

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install strata
        env:
          # What you gave to pip: a git URL with a tag, or the path of a wheel.
          STRATA_REQUIREMENT: ${{ vars.STRATA_REQUIREMENT }}
        run: pip install "$STRATA_REQUIREMENT"

      - name: Build, then test every row
        env:
          STRATA_SOURCE_HOST: ${{ vars.STRATA_SOURCE_HOST }}
          STRATA_SOURCE_PORT: ${{ vars.STRATA_SOURCE_PORT }}
          STRATA_SOURCE_DB: ${{ vars.STRATA_SOURCE_DB }}
          STRATA_SOURCE_USER: ${{ vars.STRATA_SOURCE_USER }}
          DBT_ENV_SECRET_SOURCE_PASSWORD: ${{ secrets.STRATA_SOURCE_PASSWORD }}
        run: |
          dbt deps
          dbt build
          dbt test

name: strata
version: "0.1.0"
profile: strata
require-dbt-version: [">=1.11.0", "<1.12.0"]

# A project that installs strata does not even parse the reference warehouse.
model-paths: ["{{ 'models' if target.profile_name == 'strata' else 'no_models' }}"]
seed-paths: ["{{ 'seeds' if target.profile_name == 'strata' else 'no_seeds' }}"]
test-paths: ["{{ 'tests/data' if target.profile_name == 'strata' else 'no_tests' }}"]
# site/ holds the front page, which must not replace that of a project that installs strata.
docs-paths: [models, macros, seeds, "{{ 'site' if target.profile_name == 'strata' else 'no_site' }}"]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false
  validate_macro_args: true
  skip_nodes_if_on_run_start_fails: true
  # A test that compares two layers runs only when the later one is being built.
  indirect_selection: buildable

on-run-start: "{{ strata.prepare() }}"

# A project that installs strata gets the macros, and none of the reference warehouse.
models:
  strata:
    +enabled: &is_the_reference_project "{{ target.profile_name == 'strata' }}"
    stg:
      +schema: stg
      +docs: {node_color: "#9c6b30"}
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}
      # Only DuckDB reads files where they lie.
      taxi: &taxi
        +tags: taxi
        +enabled: "{{ target.profile_name == 'strata' and target.type == 'duckdb' }}"
    ods:
      +schema: ods
      +docs: {node_color: "#22252b"}
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}
    dds:
      +schema: dds
      +docs: {node_color: "#7a3fd1"}
      bookings: {+tags: bookings}
      taxi: *taxi
    dm:
      +schema: dm
      +docs: {node_color: "#c7372f"}
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}
      taxi: *taxi

seeds:
  strata:
    +enabled: *is_the_reference_project
    +schema: seeds
    taxi: *taxi

sources:
  strata:
    +enabled: *is_the_reference_project
    stg:
      taxi: *taxi

data_tests:
  strata:
    +enabled: *is_the_reference_project
    taxi: *taxi

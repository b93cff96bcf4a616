name: strata
version: "0.1.0"
profile: strata
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]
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
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}
    ods:
      +schema: ods
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}
    dds:
      +schema: dds
      bookings: {+tags: bookings}
    dm:
      +schema: dm
      bookings: {+tags: bookings}
      loyalty: {+tags: loyalty}

seeds:
  strata:
    +enabled: *is_the_reference_project
    +schema: seeds

sources:
  strata:
    +enabled: *is_the_reference_project

data_tests:
  strata:
    +enabled: *is_the_reference_project

{{ config(materialized='history_view') }}

{{ strata.valid_versions(ref('ods_airports')) }}

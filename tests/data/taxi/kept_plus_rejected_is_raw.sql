-- depends_on: {{ source('taxi', 'trips').render() }}
-- depends_on: {{ ref('stg_trips').render() }}
-- depends_on: {{ ref('stg_trips_rejected').render() }}
-- depends_on: {{ ref('fact_daily_trips').render() }}
with counted as (

    {% if strata.is_testing_everything() or strata.is_files_as_views() -%}
        select
            year * 100 + month as month_id,
            1 as checked_rows,
            0 as raw_rows
        from {{ ref('stg_trips') }}
        union all
        select
            year * 100 + month as month_id,
            1 as checked_rows,
            0 as raw_rows
        from {{ ref('stg_trips_rejected') }}
        union all
        select
            year * 100 + month as month_id,
            0 as checked_rows,
            1 as raw_rows
        from {{ source('taxi', 'trips') }}
    {%- else -%}
        select
            year * 100 + month as month_id,
            trips as checked_rows,
            0 as raw_rows
        from {{ ref('fact_daily_trips') }}
        union all
        select
            window_id as month_id,
            0 as checked_rows,
            arg_max(row_count, load_ts) as raw_rows
        from {{ strata.audit('windows') }}
        where table_name = 'fact_daily_trips' and {{ not strata.is_dry_run() }}
        group by window_id
    {%- endif %}

)

select
    month_id,
    sum(checked_rows) as kept_plus_rejected,
    sum(raw_rows) as in_files
from counted
group by month_id
having sum(checked_rows) <> sum(raw_rows)

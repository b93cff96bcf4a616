with offsets as (

    select cast(day_no as integer) as day_no
    from generate_series(0, date '2099-12-31' - date '2000-01-01') as series (day_no)

),

days as (

    select date '2000-01-01' + day_no as date_actual
    from offsets

),

calendar as (

    select
        {{ strata.date_key('date_actual') }} as date_sk,
        date_actual,
        cast(extract(year from date_actual) as integer) as year_actual,
        cast(extract(quarter from date_actual) as integer) as quarter_actual,
        cast(extract(month from date_actual) as integer) as month_actual,
        cast(extract(day from date_actual) as integer) as day_of_month,
        cast(extract(isodow from date_actual) as integer) as day_of_week,
        extract(isodow from date_actual) > 5 as is_weekend
    from days

)

{{ strata.recompute('calendar') }}

with days as (

    {{ strata.each_day('2000-01-01', '2099-12-31') }}

),

calendar as (

    select
        {{ strata.date_key('date_actual') }} as date_sk,
        date_actual,
        cast(extract(year from date_actual) as integer) as year_actual,
        cast(extract(quarter from date_actual) as integer) as quarter_actual,
        cast(extract(month from date_actual) as integer) as month_actual,
        cast(extract(day from date_actual) as integer) as day_of_month,
        {{ strata.day_of_week('date_actual') }} as day_of_week,
        {{ strata.day_of_week('date_actual') }} > 5 as is_weekend
    from days

)

{{ strata.recompute('calendar') }}

{%- set sales = strata.whole(ref('fact_flight_sales')) -%}
{%- set flights = strata.whole(ref('fact_flight_loads')) -%}
{%- set airports = '(select airport_sk from ' ~ strata.whole(ref('dim_airports')) ~ ')' -%}

{#- Each model, its revenue, and the rows of its input that it shows. One with a `by` sums the sales, which are many,
    so a build compares only those that it changed. The others sum the flights. -#}
{%- set checks = [
    {'model': 'fact_flight_loads', 'revenue': 'revenue', 'by': 'flight_id', 'shows': 'true'},
    {'model': 'passenger_loyalty', 'revenue': 'total_spent', 'by': 'passenger_sk', 'shows': 'true'},
    {
        'model': 'sales_report', 'revenue': 'total_revenue', 'by': 'flight_date',
        'shows': 'departure_airport_sk in ' ~ airports ~ ' and arrival_airport_sk in ' ~ airports,
    },
    {'model': 'route_performance', 'revenue': 'total_revenue', 'shows': 'true'},
    {'model': 'airport_traffic', 'revenue': 'departures_revenue', 'shows': 'departure_airport_sk in ' ~ airports},
    {'model': 'monthly_overview', 'revenue': 'total_revenue', 'shows': strata.is_finite('flight_date')},
] -%}

with totals as (

    select
        'nothing' as model_name,
        0 as revenue,
        0 as expected

    {% for check in checks if strata.is_compared(check.model) %}
        {% set is_tested = strata.tested_rows(check.by, ref('fact_flight_sales')) if check.by else 'true' %}
        union all
        select
            '{{ check.model }}' as model_name,
            (
                select sum(compared.{{ check.revenue }})
                from {{ strata.whole(ref(check.model)) }} as compared
                where {{ is_tested }}
            ) as revenue,
            sum({{ 'price' if check.by else 'revenue' }}) as expected
        from {{ sales if check.by else flights }}
        where {{ is_tested }} and {{ check.shows }}
    {% endfor %}

)

select * from totals
where coalesce(revenue, 0) <> coalesce(expected, 0)

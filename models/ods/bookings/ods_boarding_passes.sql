with typed as (

    select
        ticket_no,
        cast(flight_id as integer) as flight_id,
        seat_no,
        cast(boarding_no as integer) as boarding_no,
        cast(boarding_time as timestamptz) as boarding_time,
        {{ strata.load_columns() }}
    from {{ ref('stg_boarding_passes') }}

)

{{ strata.versions('typed', key=['ticket_no', 'flight_id']) }}

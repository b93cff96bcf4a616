with typed as (

    select
        ticket_no,
        book_ref,
        passenger_id,
        passenger_name,
        cast(outbound as boolean) as outbound,
        {{ strata.load_columns() }}
    from {{ ref('stg_tickets') }}

)

{{ strata.versions('typed', key=['ticket_no'], lookups=['book_ref', 'passenger_id']) }}

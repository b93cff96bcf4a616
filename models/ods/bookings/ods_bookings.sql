with typed as (

    select
        book_ref,
        cast(book_date as timestamptz) as book_date,
        cast(total_amount as numeric(10, 2)) as total_amount,
        {{ strata.load_columns() }}
    from {{ ref('stg_bookings') }}

)

{{ strata.versions('typed', key=['book_ref']) }}

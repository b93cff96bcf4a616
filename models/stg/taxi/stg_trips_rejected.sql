{{ config(materialized='file_view') }}

select * from {{ ref('stg_trips_checked').render() }}
where reason is not null

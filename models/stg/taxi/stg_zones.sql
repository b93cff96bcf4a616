{{ config(materialized='file_view', meta={'list_key': 'zone_id'}) }}

with trimmed as (

    select
        {{ strata.trimmed('zone_id') }} as written_id,
        {{ strata.trimmed('borough') }} as borough,
        {{ strata.trimmed('zone_name') }} as zone_name,
        {{ strata.trimmed('service_zone') }} as service_zone
    from {{ source('taxi', 'zones').render() }}

)

select distinct
    {{ strata.whole_number('written_id') }} as zone_id,
    borough,
    zone_name,
    lower(service_zone) as service_zone
from trimmed
where coalesce(written_id, borough, zone_name, service_zone) is not null

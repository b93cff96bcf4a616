create temp table airplanes as
select t.*
from (
    values
    ('K10', 'Kestrel 100', 'Пустельга 100', 3500, 790, 2, 2, 14),
    ('K20', 'Kestrel 200', 'Пустельга 200', 5200, 810, 2, 3, 16),
    ('P30', 'Petrel 300', 'Буревестник 300', 7400, 840, 3, 3, 18),
    ('A50', 'Albatross 500', 'Альбатрос 500', 11000, 880, 3, 4, 20),
    ('A70', 'Albatross 700', 'Альбатрос 700', 13500, 900, 4, 4, 24)
) as t (airplane_code, model_en, model_ru, range_km, speed, business_rows, comfort_rows, economy_rows);

create temp table cabins as
select
    airplane_code,
    'Business' as fare_conditions,
    1 as first_row,
    business_rows as row_count
from airplanes
union all
select
    airplane_code,
    'Comfort' as fare_conditions,
    1 + business_rows as first_row,
    comfort_rows as row_count
from airplanes
union all
select
    airplane_code,
    'Economy' as fare_conditions,
    1 + business_rows + comfort_rows as first_row,
    economy_rows as row_count
from airplanes;

-- A block is three seats side by side, and holds one booking. The smallest airplane has exactly these 36.
create temp table blocks as
select
    b.block_no,
    f.fare_conditions,
    f.price_percent,
    (b.block_no - f.first_block) // 2 as cabin_row
from range(36) as b (block_no)
inner join (
    values ('Business', 0, 3, 300), ('Comfort', 4, 7, 160), ('Economy', 8, 35, 100)
) as f (fare_conditions, first_block, last_block, price_percent)
    on b.block_no between f.first_block and f.last_block;

create temp macro seat(row_no, place) as (row_no || chr((ascii('A') + place)::integer));

create temp table new_airplanes_data as
select
    airplane_code,
    range_km as range,  -- noqa: RF04
    speed,
    bilingual(model_en, model_ru) as model  -- noqa: RF04
from airplanes;

create temp table new_seats as
select
    c.airplane_code,
    c.fare_conditions,
    seat(c.first_row + r.cabin_row, p.place) as seat_no
from cabins as c
cross join range(c.row_count) as r (cabin_row)
cross join range(6) as p (place)
order by c.airplane_code, c.first_row, r.cabin_row, p.place;

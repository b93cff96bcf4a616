-- A line through airports A, B and C has four routes: A-B and B-C in direction 0, C-B and B-A in direction 1.
create temp table route_plan as
with line_numbers as (

    select distinct line_no from service_days

),

network as (

    select count(*) as airport_count from airports

),

line_stops as (

    select
        l.line_no,
        roll('middle stop', l.line_no, a.airport_count) as middle_stop,
        roll('first stop', l.line_no, a.airport_count - 1) as first_offset,
        (first_offset + 1 + roll('last stop', l.line_no, a.airport_count - 2)) % (a.airport_count - 1) as last_offset,
        (middle_stop + 1 + first_offset) % a.airport_count as first_stop,
        (middle_stop + 1 + last_offset) % a.airport_count as last_stop
    from line_numbers as l
    cross join network as a

),

hops as (

    select
        l.line_no,
        d.direction,
        h.hop,
        l.line_no * 4 + d.direction * 2 + h.hop as route_id,
        if(h.hop = 1, l.middle_stop, if(d.direction = 0, l.first_stop, l.last_stop)) as origin,
        if(h.hop = 0, l.middle_stop, if(d.direction = 0, l.last_stop, l.first_stop)) as destination
    from line_stops as l
    cross join range(2) as d (direction)
    cross join range(2) as h (hop)

),

measured as (

    select
        h.*,
        o.code as departure_airport,
        d.code as arrival_airport,
        (o.utc_hours * 3600)::bigint as utc_offset,
        round(6371 * acos(
            sin(radians(o.latitude)) * sin(radians(d.latitude))
            + cos(radians(o.latitude)) * cos(radians(d.latitude)) * cos(radians(o.longitude - d.longitude))
        ))::bigint as distance_km,
        1800 + 300 * (distance_km // 70) as duration
    from hops as h
    inner join airports as o on h.origin = o.airport_no
    inner join airports as d on h.destination = d.airport_no

)

select
    *,
    'ST' || format('{:04d}', route_id + 1) as route_no,
    -- The first route leaves just after midnight, when the source is seen, so that a flight is often boarding.
    if(route_id < 2, 600, 300 * roll('departure', route_id // 2, 288))
    + lag(duration + 5400, 1, 0) over (partition by line_no, direction order by hop) as departs_after
from measured;

create temp table route_versions as
with timetables as (

    select
        line_no,
        timetable_start,
        weekday_off,
        bool_and(is_new) as is_new
    from service_days
    group by all

)

select
    r.route_id,
    t.timetable_start,
    t.weekday_off,
    t.is_new,
    -- Mostly the route's usual airplane, and sometimes another that has the range.
    arg_min(a.airplane_code, roll(
        'airplane' || a.airplane_code,
        if(
            chance('swap', timetable_id(r.route_id, t.timetable_start), 30),
            timetable_id(r.route_id, t.timetable_start),
            r.route_id
        ),
        1000000000000000
    )) as airplane_code
from timetables as t
inner join route_plan as r on t.line_no = r.line_no
inner join airplanes as a on r.distance_km <= a.range_km
group by all;

create temp macro range_bound(day_no) as ('"' || (getvariable('start') + day_no::integer) || ' 00:00:00+00"');

-- A second hop may leave on the day after its service day, and the time and weekdays of a route are local.
create temp table new_routes as
with versions as (

    select
        r.*,
        v.airplane_code,
        v.timetable_start + r.departs_after // 86400 as valid_from,
        (r.departs_after + r.utc_offset) % 86400 as local_time,
        1 + (v.weekday_off - 1 + (r.departs_after + r.utc_offset) // 86400) % 7 as local_weekday_off
    from route_versions as v
    inner join route_plan as r on v.route_id = r.route_id
    where v.is_new

)

select
    route_no,
    '[' || range_bound(valid_from) || ',' || range_bound(valid_from + 28) || ')' as validity,
    departure_airport,
    arrival_airport,
    airplane_code,
    '{' || array_to_string(range(1, local_weekday_off) || range(local_weekday_off + 1, 8), ',') || '}' as days_of_week,
    '00:00'::time + to_seconds(local_time) as scheduled_time,
    to_minutes(duration // 60) as duration
from versions
order by valid_from, route_id;

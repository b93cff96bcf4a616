-- A line is three airports, flown there and back. Each line takes about 25 bookings a day, so scale adds lines.
create temp table sale_days as
with scales as (

    select
        unnest(string_split(getvariable('scales'), ','))::double as scale,
        unnest(range(getvariable('last_day') + 1)) as sale_day

),

sized as (

    select
        sale_day,
        scale,
        greatest(3, ceil(12 * scale))::bigint as line_count
    from scales

)

select
    sale_day,
    line_count,
    line_count * 36 as block_count,
    83 * 12 * scale / line_count as percent_sold,
    (sum(line_count * 36) over (order by sale_day))::bigint - line_count * 36 as first_booking_no
from sized;

-- A timetable lasts 28 days, and the lines change theirs on different days.
create temp macro timetable_start(line_no, day_no) as (day_no - (day_no + roll('timetable', line_no, 28)) % 28);

create temp macro timetable_id(line_no, first_day) as ((first_day + 28) * 100000 + line_no);

-- Each line and day that has been announced, 21 days ahead. It reaches back a whole timetable, to tell which are new.
create temp table service_days as
with announcements as (

    select
        s.sale_day + a.days_ahead as service_day,
        max(s.line_count) as line_count,
        max(if(s.sale_day < getvariable('first_day'), s.line_count, 0)) as earlier_line_count
    from sale_days as s
    cross join range(1, 22) as a (days_ahead)
    where s.sale_day + a.days_ahead >= getvariable('first_day') - 30
    group by all

),

line_days as (

    select
        service_day,
        earlier_line_count,
        unnest(range(line_count)) as line_no
    from announcements

)

select
    line_no,
    service_day,
    line_no >= earlier_line_count as is_new,
    timetable_start(line_no, service_day) as timetable_start,
    1 + roll('day off', timetable_id(line_no, timetable_start(line_no, service_day)), 7) as weekday_off,
    isodow(getvariable('start') + service_day::integer) != weekday_off as is_flown
from line_days;

-- What will become of each flight. One whose service day is more than two days back has landed.
create temp table flight_plan as
select
    r.route_id,
    r.route_no,
    r.distance_km,
    s.service_day,
    s.is_new,
    v.airplane_code,
    (s.service_day * 100000 + r.route_id + 1)::integer as flight_id,
    chance('flight cancelled', flight_id, 1.5) as is_cancelled,
    chance('flight delayed', flight_id, 6) as is_delayed,
    midnight(s.service_day) + r.departs_after as scheduled_departure,
    scheduled_departure + r.duration as scheduled_arrival,
    scheduled_departure - 86400 as check_in_opens,
    scheduled_departure + roll('taxiing', flight_id, 600)
    + if(is_delayed, 1800 + roll('delay', flight_id, 9000), 0) as actual_departure,
    actual_departure - 1800 as boarding_opens,
    actual_departure + r.duration - 300 + roll('wind', flight_id, 600) as actual_arrival
from service_days as s
inner join route_plan as r on s.line_no = r.line_no
inner join route_versions as v on r.route_id = v.route_id and s.timetable_start = v.timetable_start
where s.is_flown and s.service_day >= getvariable('first_day') - 2;

create temp table flight_states as
select
    f.flight_id,
    t.seen_at,
    case
        when t.seen_at <= f.check_in_opens then 'Scheduled'
        when f.is_cancelled then 'Cancelled'
        when t.seen_at > f.actual_arrival then 'Arrived'
        when t.seen_at > f.actual_departure then 'Departed'
        when t.seen_at > f.boarding_opens then 'Boarding'
        when f.is_delayed then 'Delayed'
        else 'On Time'
    end as status,
    if(status in ('Departed', 'Arrived'), moment(f.actual_departure), null) as actual_departure,
    if(status = 'Arrived', moment(f.actual_arrival), null) as actual_arrival
from flight_plan as f
cross join (values (step_start()), (step_end())) as t (seen_at);

-- Each new_X has the columns of table X.

create temp table new_flights as
select
    f.flight_id,
    f.route_no,
    s.status,
    moment(f.scheduled_departure) as scheduled_departure,
    moment(f.scheduled_arrival) as scheduled_arrival,
    s.actual_departure,
    s.actual_arrival
from flight_plan as f
inner join flight_states as s on f.flight_id = s.flight_id and s.seen_at = step_end()
where f.is_new
order by f.flight_id;

create temp table changed_flights as
select
    f.flight_id,
    was.status as previous_status,
    s.status,
    s.actual_departure,
    s.actual_arrival
from flight_plan as f
inner join flight_states as was on f.flight_id = was.flight_id and was.seen_at = step_start()
inner join flight_states as s on f.flight_id = s.flight_id and s.seen_at = step_end()
where not f.is_new and was.status != s.status;

create temp table new_bookings as
with totals as (

    select
        booking_no,
        sum(price)::decimal(10, 2) as total_amount
    from legs
    where is_new
    group by booking_no

)

select
    book_ref(b.booking_no) as book_ref,
    moment(b.booked_at) as book_date,
    t.total_amount
from booking_plan as b
inner join totals as t on b.booking_no = t.booking_no
order by b.booking_no;

create temp table cancelled_bookings as
select book_ref(booking_no) as book_ref
from booking_plan
where sale_day < getvariable('first_day') and cancel_day between getvariable('first_day') and getvariable('last_day');

create temp table new_tickets as
with sold as (

    select distinct
        ticket_id,
        booking_no,
        person,
        outbound
    from legs
    where is_new
    order by ticket_id

)

select
    ticket_no(ticket_id) as ticket_no,
    book_ref(booking_no) as book_ref,
    passport(person) as passenger_id,
    given_name(person) || ' ' || family_name(person) as passenger_name,
    outbound
from sold;

create temp table new_segments as
select
    ticket_no(ticket_id) as ticket_no,
    flight_id,
    fare_conditions,
    price
from legs
where is_new
order by ticket_id, flight_id;

create temp table new_boarding_passes as
select
    ticket_no(ticket_id) as ticket_no,
    flight_id,
    seat(seat_row, seat_place) as seat_no,
    if(boards_at < step_end(), boarding_no, null) as boarding_no,
    if(boards_at < step_end(), moment(boards_at), null) as boarding_time
from pass_plan
where is_new
order by ticket_id, flight_id;

create temp table boarded_passes as
select
    ticket_no(ticket_id) as ticket_no,
    flight_id,
    boarding_no,
    moment(boards_at) as boarding_time
from pass_plan
where not is_new and boards_at >= step_start() and boards_at < step_end();

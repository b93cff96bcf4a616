-- Applies a step's changes, on DuckDB and on Postgres. Where a change meets an edit made by hand, the edit stays.

insert into bookings.routes (
    route_no, validity, departure_airport, arrival_airport, airplane_code, days_of_week, scheduled_time, duration
)
select
    n.route_no,
    n.validity,
    n.departure_airport,
    n.arrival_airport,
    n.airplane_code,
    n.days_of_week,
    n.scheduled_time,
    n.duration
from new_routes as n
where not exists (
    select 1 from bookings.routes as r
    where r.route_no = n.route_no and r.validity = n.validity
);

insert into bookings.flights (
    flight_id, route_no, status, scheduled_departure, scheduled_arrival, actual_departure, actual_arrival
)
select
    n.flight_id,
    n.route_no,
    n.status,
    n.scheduled_departure,
    n.scheduled_arrival,
    n.actual_departure,
    n.actual_arrival
from new_flights as n
where not exists (
    select 1 from bookings.flights as f
    where f.flight_id = n.flight_id
);

update bookings.flights as f
set status = c.status, actual_departure = c.actual_departure, actual_arrival = c.actual_arrival
from changed_flights as c
where f.flight_id = c.flight_id and f.status = c.previous_status;

-- A booking is made whole or not at all: not if one of its keys is taken, or one of its flights is gone.
create temp table blocked_bookings as
select n.book_ref
from new_bookings as n
inner join bookings.bookings as b on n.book_ref = b.book_ref
union
select n.book_ref
from new_tickets as n
inner join bookings.tickets as t on n.ticket_no = t.ticket_no
union
select n.book_ref
from new_tickets as n
inner join new_segments as s on n.ticket_no = s.ticket_no
where not exists (
    select 1 from bookings.flights as f
    where f.flight_id = s.flight_id
);

delete from new_segments
using new_tickets as t, blocked_bookings as b
where new_segments.ticket_no = t.ticket_no and t.book_ref = b.book_ref;

delete from new_tickets
using blocked_bookings as b
where new_tickets.book_ref = b.book_ref;

delete from new_bookings
using blocked_bookings as b
where new_bookings.book_ref = b.book_ref;

insert into bookings.bookings (book_ref, book_date, total_amount)
select
    n.book_ref,
    n.book_date,
    n.total_amount
from new_bookings as n;

insert into bookings.tickets (ticket_no, book_ref, passenger_id, passenger_name, outbound)
select
    n.ticket_no,
    n.book_ref,
    n.passenger_id,
    n.passenger_name,
    n.outbound
from new_tickets as n;

insert into bookings.segments (ticket_no, flight_id, fare_conditions, price)
select
    n.ticket_no,
    n.flight_id,
    n.fare_conditions,
    n.price
from new_segments as n
where not exists (
    select 1 from bookings.segments as s
    where s.ticket_no = n.ticket_no and s.flight_id = n.flight_id
);

insert into bookings.boarding_passes (ticket_no, flight_id, seat_no, boarding_no, boarding_time)
select
    n.ticket_no,
    n.flight_id,
    n.seat_no,
    n.boarding_no,
    n.boarding_time
from new_boarding_passes as n
where
    exists (
        select 1 from bookings.segments as s
        where s.ticket_no = n.ticket_no and s.flight_id = n.flight_id
    )
    and not exists (
        select 1 from bookings.boarding_passes as p
        where p.ticket_no = n.ticket_no and p.flight_id = n.flight_id
    );

update bookings.boarding_passes as p
set boarding_no = b.boarding_no, boarding_time = b.boarding_time
from boarded_passes as b
where p.ticket_no = b.ticket_no and p.flight_id = b.flight_id and p.boarding_time is null;

create temp table cancelled_tickets as
select t.ticket_no
from bookings.tickets as t
inner join cancelled_bookings as c on t.book_ref = c.book_ref;

-- Postgres would otherwise guess that the table is large.
analyze cancelled_tickets;

delete from bookings.boarding_passes
using cancelled_tickets as c
where boarding_passes.ticket_no = c.ticket_no;

delete from bookings.segments
using cancelled_tickets as c
where segments.ticket_no = c.ticket_no;

delete from bookings.tickets
using cancelled_tickets as c
where tickets.ticket_no = c.ticket_no;

delete from bookings.bookings as b
using cancelled_bookings as c
where b.book_ref = c.book_ref;

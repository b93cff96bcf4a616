-- One row for each passenger on each flight, if this step sells the seat or the flight is near its departure.
create temp table legs as
with journeys as (

    select
        b.*,
        w.way,
        if(w.way = 0, b.outbound_day, b.return_day) as service_day,
        b.sale_day >= getvariable('first_day') as is_new
    from booking_plan as b
    cross join range(2) as w (way)
    where
        service_day is not null
        and (is_new or service_day <= getvariable('last_day') + 1)
        and coalesce(b.cancel_day > getvariable('last_day'), true)

),

-- The way back takes the other direction, where the hops come in the other order.
hops as (

    select
        j.*,
        j.line_no * 4 + xor(j.direction, j.way) * 2 + h.hop as route_id
    from journeys as j
    cross join range(2) as h (hop)
    where coalesce(xor(h.hop, j.way) = j.only_hop, true)

),

seated as (

    select
        *,
        unnest(range(party_size)) as member_no
    from hops

)

select
    s.booking_no,
    s.is_new,
    f.flight_id,
    b.fare_conditions,
    s.cancel_day is not null as will_cancel,
    s.way = 0 as outbound,
    s.booking_no * 6 + s.member_no * 2 + s.way as ticket_id,
    s.household * 3 + s.member_no as person,
    c.first_row + b.cabin_row as seat_row,
    s.block_no % 2 * 3 + s.member_no as seat_place,
    -- A seat costs 2% less for each day that it is bought ahead.
    (
        (1500 + 2 * f.distance_km) // 50 * 50 * b.price_percent * (100 - 2 * (s.service_day - s.sale_day)) // 100
        * 0.01
    )::decimal(10, 2) as price
from seated as s
inner join flight_plan as f on s.route_id = f.route_id and s.service_day = f.service_day
inner join blocks as b on s.block_no = b.block_no
inner join cabins as c on f.airplane_code = c.airplane_code and b.fare_conditions = c.fare_conditions;

create temp macro ticket_no(ticket_id) as (lpad((7000000000 + ticket_id)::text, 13, '0'));

-- Nearly everyone checks in on the day before the flight, and nearly all of those board.
create temp table pass_plan as
with checked_in as (

    select
        l.ticket_id,
        l.flight_id,
        l.seat_row,
        l.seat_place,
        f.boarding_opens,
        f.check_in_opens >= step_start() as is_new,
        not l.will_cancel and chance('boards', l.ticket_id, 98) as will_board
    from legs as l
    inner join flight_plan as f on l.flight_id = f.flight_id
    where f.check_in_opens < step_end() and not f.is_cancelled and chance('checks in', l.ticket_id, 97)

)

select
    *,
    row_number() over (
        partition by flight_id, will_board order by roll('queue', ticket_id, 1000), ticket_id
    )::integer as boarding_no,
    if(will_board, boarding_opens + 15 * boarding_no + roll('gate', ticket_id, 15), null) as boards_at
from checked_in;

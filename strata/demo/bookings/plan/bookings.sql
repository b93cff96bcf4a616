-- Each block of each line is on sale once a day, always for the same number of days ahead.
-- So no two bookings meet in one block of one flight, and no day needs to know what another has sold.
create temp table booking_plan as
with offers as (

    select
        *,
        unnest(range(block_count)) as block_id
    from sale_days
    -- No trip lasts beyond the 21 days that are announced, and its last flight lands within two more.
    where sale_day >= getvariable('first_day') - 23

),

sales as (

    select
        sale_day,
        block_count,
        block_id // 36 as line_no,
        block_id % 36 as block_no,
        (block_id + roll('first sale', sale_day, block_count)) % block_count as turn,
        first_booking_no + turn as booking_no,
        roll('direction', block_id, 2) as direction,
        1 + least(roll('days ahead', block_id, 12), roll('haste', block_id, 24)) as days_ahead,
        sale_day + days_ahead as outbound_day,
        outbound_day + 3 + roll('stay', block_id, 5) as return_day
    from offers
    where chance('sold', booking_no, percent_sold)

)

select
    s.booking_no,
    s.sale_day,
    s.line_no,
    s.block_no,
    s.direction,
    s.outbound_day,
    if(back.is_flown and chance('round trip', s.booking_no, 65), s.return_day, null) as return_day,
    -- Null stands for both hops, with a change of airplane.
    if(chance('connection', s.booking_no, 20), null, roll('hop', s.booking_no, 2)) as only_hop,
    pick('party', s.booking_no, [1, 1, 1, 2, 2, 3]) as party_size,
    -- A line has 40 households of regulars, and a slowly growing number of others.
    s.line_no + 100000 * roll(
        'household', s.booking_no, if(chance('regular', s.booking_no, 25), 40, 1000 + 40 * s.sale_day)
    ) as household,
    if(chance('late', s.booking_no, 2), least(s.sale_day, 1 + roll('days late', s.booking_no, 5)), 0) as days_late,
    midnight(s.sale_day - days_late)
    + (s.turn * 86400000 + roll('instant', s.booking_no, 86400000)) // s.block_count / 1000 as booked_at,
    if(
        chance('booking cancelled', s.booking_no, 3),
        s.sale_day + 1 + roll('cancel day', s.booking_no, s.days_ahead),
        null
    ) as cancel_day
from sales as s
inner join service_days as there on s.line_no = there.line_no and s.outbound_day = there.service_day
inner join service_days as back on s.line_no = back.line_no and s.return_day = back.service_day
where there.is_flown;

-- The multiplier shares no factor with 36, so no two bookings get the same six characters.
create temp macro book_ref(booking_no) as (
    to_base((booking_no * 1345325473 + roll('book_ref', 0, 2176782336)) % 2176782336, 36, 6)
);
